"""Values that go to JSON and come back, and their digests."""

from __future__ import annotations

import hashlib
import json
from enum import StrEnum
from typing import Any, ClassVar, Self

_CANONICAL = json.JSONEncoder(sort_keys=True, separators=(",", ":"))


def digest(value: object, length: int = 16) -> str:
    """The start of the SHA-256 of a value's canonical JSON."""
    return hashlib.sha256(_CANONICAL.encode(value).encode()).hexdigest()[:length]


class Value:
    """A dataclass that goes to JSON without its empty fields, and comes back."""

    __dataclass_fields__: ClassVar[dict[str, Any]]
    ENUM_FIELDS: ClassVar[dict[str, type[StrEnum]]] = {}

    def to_json(self) -> dict[str, Any]:
        """The fields that are not empty, as JSON values."""
        values = self.__dict__
        return {
            name: value if isinstance(value, str) else _to_json(value)
            for name in self.__dataclass_fields__
            if (value := values.get(name))
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        """Builds the value from what `to_json` gave. Unknown keys are ignored; a missing field raises TypeError."""
        known = cls.__dataclass_fields__
        fields = {name: tuple(each) if isinstance(each, list) else each for name, each in data.items() if name in known}
        for name, enum in cls.ENUM_FIELDS.items():
            if name in fields:
                fields[name] = _member_or_text(enum, fields[name])
        return cls(**fields)


def _member_or_text(enum: type[StrEnum], text: Any) -> Any:
    # A user's own catalog may have a word that the enum lacks, and must still open.
    try:
        return enum(text)
    except ValueError:
        return text


def _to_json(value: object) -> object:
    if isinstance(value, tuple):
        return [item if isinstance(item, str) else _to_json(item) for item in value]
    return value.to_json() if isinstance(value, Value) else value
