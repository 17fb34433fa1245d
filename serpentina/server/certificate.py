"""A self-signed certificate. It is kept, so that a browser warns of it only once."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import (
    Encoding,
    NoEncryption,
    PrivateFormat,
    load_pem_private_key,
)
from cryptography.x509.oid import ExtendedKeyUsageOID

from scoring.errors import InputError
from serpentina.server.errors import ServerProblem

LIFETIME = timedelta(days=825)  # The most that Apple's systems accept.
MARGIN = timedelta(days=2)  # For a phone's clock, and for a server that is left running.


def kept_certificate(folder: Path) -> Path:
    """A file with the certificate and its key. One that is damaged or out of date is replaced."""
    file, now = folder / "certificate.pem", datetime.now(UTC)
    with suppress(OSError, ValueError):
        load_pem_private_key(pem := file.read_bytes(), None)
        kept = x509.load_pem_x509_certificate(pem)
        if kept.not_valid_before_utc < now < kept.not_valid_after_utc - MARGIN:
            return file
    try:
        file.touch(0o600)
        file.write_bytes(_new_certificate(now - MARGIN))
    except OSError as error:
        problem = ServerProblem.UNWRITABLE_FOLDER
        raise InputError(problem, path=folder, reason=error.strerror) from error
    return file


def _new_certificate(start: datetime) -> bytes:
    """It names no address, since those change, and a browser warns of it either way."""
    key, name = (
        ec.generate_private_key(ec.SECP256R1()),
        x509.Name.from_rfc4514_string("CN=Serpentina"),
    )
    certificate = (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(start)
        .not_valid_after(start + LIFETIME)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    secret = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    return secret + certificate.public_bytes(Encoding.PEM)
