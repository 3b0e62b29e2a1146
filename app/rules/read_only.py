"""Frozen dataclasses for the large values that every step, and every member's view, copies."""

from dataclasses import dataclass, field
from typing import TypeVar, dataclass_transform

Value = TypeVar("Value")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def read_only(kind: type[Value]) -> type[Value]:
    """A dataclass that is frozen for mypy alone. With `frozen=True` it is far slower to build."""
    return dataclass(slots=True, unsafe_hash=True)(kind)
