"""The values read from a line, each under the slot that read it."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from actioncount.errors import Refusal

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


@dataclass(frozen=True, eq=False)
class Key(Generic[T_co]):
    """What a value is filed under. Its type parameter is the value's type."""

    usage: str


class Args:
    def __init__(self) -> None:
        self._values: list[tuple[Key[Any], Any]] = []

    def add(self, key: Key[T], value: T, *, repeats: bool = False) -> None:
        if key in self and not repeats:
            raise Refusal(f"{key.usage} is given twice: keep one.")
        self._values.append((key, value))

    def copy(self) -> "Args":
        copy = Args()
        copy._values = list(self._values)
        return copy

    def __contains__(self, key: Key[Any]) -> bool:
        return bool(self.all(key))

    def __getitem__(self, key: Key[T]) -> T:
        return self.all(key)[0]

    def get(self, key: Key[T]) -> T | None:
        return next(iter(self.all(key)), None)

    def all(self, *keys: Key[T]) -> list[T]:
        """Return the keys' values in the order that they were typed."""
        return [value for key, value in self._values if key in keys]
