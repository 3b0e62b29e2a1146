"""Not working out again what a step has left as it was."""

from collections.abc import Callable, Container, Hashable
from typing import Any, TypeVar, TypeVarTuple

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


class Memo:
    """Each slot keeps its last result, for as long as the arguments stay equal.

    A step hands on the very objects that it does not change, so comparing them is quick where
    hashing them is not. The function must read nothing but its arguments.
    """

    def __init__(self) -> None:
        self._last: dict[Hashable, tuple[object, Any]] = {}

    def keep_only(self, slots: Container[Hashable]) -> None:
        self._last = {slot: last for slot, last in self._last.copy().items() if slot in slots}

    def get(
        self, slot: Hashable, work_out: Callable[[*Arguments], Result], *arguments: *Arguments
    ) -> Result:
        last = self._last.get(slot)
        if last is None or last[0] != arguments:
            last = self._last[slot] = arguments, work_out(*arguments)
        result: Result = last[1]
        return result
