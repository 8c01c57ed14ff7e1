"""What rules and queries may use."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from time import monotonic
from typing import Any, TypeVar

from denota.errors import DenotaError, LimitError

T = TypeVar("T")


@dataclass(frozen=True)
class Limits:
    """Seconds for each piece of work, gigabytes, and whether rules may use all of Prolog."""

    seconds: float = 60.0
    gigabytes: float = 4.0
    trust: bool = False

    def __post_init__(self) -> None:
        if not self.seconds > 0:
            raise DenotaError("the time limit must be above 0 seconds")
        if not 0.25 <= self.gigabytes <= 2**20:
            raise DenotaError("the memory limit is in gigabytes, and must be at least 0.25")

    def out_of_time(self) -> LimitError:
        return LimitError(
            f"stopped at the time limit of {self.seconds:.3g} s (--time-limit raises it)"
        )

    def out_of_memory(self, *place: Any) -> LimitError:
        cause = f"the memory limit of {self.gigabytes:g} GB (--memory-limit raises it)"
        return LimitError(f"stopped at {cause}", *place)

    def in_time(self, items: Iterable[T], deadline: float) -> Iterator[T]:
        for item in items:
            if monotonic() > deadline:
                raise self.out_of_time()
            yield item
