"""Results that are kept for the next request, within a budget."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class Recent(Generic[T]):
    """Drops the least recently used past `most` values or `budget` in size, but never the last."""

    def __init__(self, most: int, budget: int = 0, size: Callable[[T], int] = lambda _: 0) -> None:
        self._most, self._budget, self._size = most, budget, size
        self._values: OrderedDict[Hashable, T] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        with self._lock:
            if key in self._values:
                self._values.move_to_end(key)
                return self._values[key]
        value = make()  # outside the lock, since this may be the runaway
        with self._lock:
            self._values[key] = value
            while len(self._values) > 1 and self._is_overfull():
                self._values.popitem(last=False)
        return value

    def _is_overfull(self) -> bool:
        total = sum(map(self._size, self._values.values()))
        return len(self._values) > self._most or total > self._budget
