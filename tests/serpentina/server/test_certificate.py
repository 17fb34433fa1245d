import ssl
from datetime import timedelta

import pytest

from scoring.errors import InputError
from serpentina.server import certificate
from serpentina.server.certificate import kept_certificate


def loaded(file):
    ssl.create_default_context(ssl.Purpose.CLIENT_AUTH).load_cert_chain(file)
    return file.read_bytes()


def test_it_is_kept_and_private(tmp_path):
    assert loaded(kept_certificate(tmp_path)) == loaded(file := kept_certificate(tmp_path))
    assert not file.stat().st_mode & 0o077


@pytest.mark.parametrize("part", [slice(0), slice(300), slice(100, None)])
def test_a_damaged_one_is_replaced(tmp_path, part):
    whole = loaded(file := kept_certificate(tmp_path))
    file.write_bytes(whole[part])
    assert loaded(kept_certificate(tmp_path)) != whole


def test_one_that_is_about_to_end_is_replaced(tmp_path, monkeypatch):
    monkeypatch.setattr(certificate, "LIFETIME", timedelta(days=3))
    assert loaded(kept_certificate(tmp_path)) != loaded(kept_certificate(tmp_path))


def test_a_folder_that_cannot_be_written_is_named(tmp_path):
    with pytest.raises(InputError, match="unwritable_folder"):
        kept_certificate(tmp_path / "missing")
