"""Many requests that need the same set-up, shared among workers here or on a Dask cluster."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from denota.engine.limits import Limits
from denota.engine.prolog.worker import Reply, Worker, acquire
from denota.errors import DenotaError
from denota.files.progress import progress
from denota.files.resources import import_extra

_TASKS_FOR_A_THREAD = 4

Borrow = Callable[[], AbstractContextManager[Worker]]


def on_workers(
    setup: Sequence[bytes],
    requests: Sequence[bytes],
    count: int,
    borrow: Borrow,
    stop: Callable[[], None],
) -> list[Reply]:
    """Each worker takes the next request that is waiting. An error, or Ctrl-C, stops them all."""
    from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait

    waiting, turn = iter(progress(range(len(requests)), "deriving")), threading.Lock()
    replies: dict[int, Reply] = {}

    def work() -> None:
        with borrow() as worker:
            worker.load(setup)
            while True:
                with turn:
                    number = next(waiting, None)
                if number is None:
                    return
                replies[number] = worker.ask(requests[number])

    with ThreadPoolExecutor(count) as pool:
        futures = [pool.submit(work) for _ in range(count)]
        try:
            for future in wait(futures, return_when=FIRST_EXCEPTION).done:
                future.result()
        except BaseException:
            while not all(future.done() for future in futures):  # one may yet start a worker
                stop()
                wait(futures, timeout=0.05)
            raise
    return [replies[number] for number in range(len(requests))]


class Cluster:
    """Dask runs a task again if its machine is lost."""

    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        self.tasks = _TASKS_FOR_A_THREAD * sum(client.nthreads().values())
        if not self.tasks:
            raise DenotaError(f"the Dask scheduler at {address} has no workers")

    def run(self, setup: Sequence[bytes], requests: Sequence[bytes], limits: Limits) -> list[Reply]:
        size = -(-len(requests) // self.tasks)
        batches = (requests[start : start + size] for start in range(0, len(requests), size))
        tasks = [self._client.submit(_alone, setup, batch, limits, pure=False) for batch in batches]
        try:
            return [reply for task in progress(tasks, "deriving") for reply in task.result()]
        except DenotaError:
            raise
        except Exception as error:  # whatever Dask or a remote machine raised
            raise DenotaError(f"the Dask cluster at {self._address} failed: {error!r}") from error


@contextmanager
def cluster_at(address: str | None) -> Iterator[Cluster | None]:
    if address is None:
        yield None
        return
    distributed = import_extra("distributed", "cluster")
    try:
        client = distributed.Client(address, set_as_default=False, timeout=10)
    except (OSError, ValueError) as error:
        raise DenotaError(f"no Dask scheduler answers at {address}") from error
    with client:
        yield Cluster(client, address)


def _alone(setup: Sequence[bytes], requests: Sequence[bytes], limits: Limits) -> list[Reply]:
    worker = acquire(limits)
    try:
        worker.load(setup)
        return [worker.ask(request) for request in requests]
    finally:
        worker.release()
