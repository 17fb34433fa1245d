"""Hashes that name content, and JSON stored behind its hash so that any change is noticed."""

from hashlib import sha256
from typing import TypeVar

from pydantic import TypeAdapter

from scoring.errors import InputError
from serpentina.storage.errors import MatchProblem

LENGTH = 32
Value = TypeVar("Value")


def hash_of(content: bytes) -> str:
    return sha256(content).hexdigest()[:LENGTH]


def dump(adapter: TypeAdapter[Value], value: Value) -> bytes:
    document = adapter.dump_json(value, exclude_defaults=True)
    return hash_of(document).encode() + document


def load(adapter: TypeAdapter[Value], stored: object) -> Value:
    try:
        if not isinstance(stored, bytes) or stored[:LENGTH] != hash_of(stored[LENGTH:]).encode():
            raise ValueError("the checksum does not match")
        return adapter.validate_json(stored[LENGTH:])
    except ValueError as error:
        raise InputError(MatchProblem.MATCH_DAMAGED) from error
