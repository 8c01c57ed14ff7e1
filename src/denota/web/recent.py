"""Results that are kept for the next request, within a budget."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class Recent(Generic[T]):
    """Drops the least recently used past `most` values or `budget` in size, but never the last."""

    def __init__(
        self,
        most: int,
        budget: int = 0,
        size: Callable[[T], int] = lambda _: 0,
        close: Callable[[T], None] = lambda _: None,
    ) -> None:
        self._most, self._budget, self._size, self._close = most, budget, size, close
        self._values: OrderedDict[Hashable, T] = OrderedDict()

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        if key not in self._values:
            self._values[key] = make()
        self._values.move_to_end(key)
        while len(self._values) > 1 and self._is_overfull():
            self._close(self._values.popitem(last=False)[1])
        return self._values[key]

    def _is_overfull(self) -> bool:
        total = sum(map(self._size, self._values.values()))
        return len(self._values) > self._most or total > self._budget
