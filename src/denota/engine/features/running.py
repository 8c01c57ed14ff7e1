"""Running predicates over shards: in this machine's workers, or on a cluster."""

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from typing import TypeVar

from denota.engine.features.job import Job, Part, run_job
from denota.engine.features.shards import Shards
from denota.engine.rules.goals import Call
from denota.engine.rules.program import Program
from denota.engine.rules.reading import Key
from denota.engine.session import Session
from denota.engine.terms import Var
from denota.engine.views import Need, Sort, stored_sorts, widest
from denota.files.progress import progress

T = TypeVar("T")

_SHARDS_FOR_A_WORKER = 4


def needs_of(program: Program, hooks: Iterable[Key]) -> list[Need]:
    calls = (Call(name, (Var("X"), Var("Term"))) for name, _ in hooks)
    return widest(need for call in calls for need in program.needs(call))


def job_for(session: Session, hooks: Mapping[Key, Sort], shards: Shards, as_atoms: bool) -> Job:
    program = session.program
    lasting = (need for need in needs_of(program, hooks) if not stored_sorts(*need[:2]))
    return Job(
        setup=list(map(session.load_step, lasting)),
        install=program.install_step(program.closure(hooks)),
        hooks=[(key[0], f"{sort}_code" if as_atoms else "none") for key, sort in hooks.items()],
        cleanup=list(shards.unload_steps()),
        limits=session.limits,
    )


def run_here(session: Session, job: Job, shards: Shards, workers: int) -> list[list[Part]]:
    """Each worker takes the next shard that is waiting, and gives a part for each hook."""
    waiting, turn = iter(progress(range(shards.count), "deriving")), threading.Lock()

    def next_shards() -> Iterator[list[bytes]]:
        while True:
            with turn:
                shard = next(waiting, None)
            if shard is None:
                return
            yield shards.load_steps(shard)

    def work() -> list[Part]:
        with session.borrowed_worker() as worker:
            return run_job(job, next_shards(), worker)

    count = min(workers, 1 + shards.count // _SHARDS_FOR_A_WORKER)
    return together(session, [work] * count, count)


def together(session: Session, tasks: Sequence[Callable[[], T]], threads: int) -> list[T]:
    """The tasks' results. The first error, or Ctrl-C, stops the Prolog of all the others."""
    if len(tasks) <= 1:
        return [task() for task in tasks]
    with ThreadPoolExecutor(threads) as pool:
        futures = [pool.submit(task) for task in tasks]
        try:
            for future in wait(futures, return_when=FIRST_EXCEPTION).done:
                future.result()
        except BaseException:
            pool.shutdown(wait=False, cancel_futures=True)
            while not all(future.done() for future in futures):  # one may yet start a worker
                session.stop_borrowed()
                wait(futures, timeout=0.05)
            raise
        return [future.result() for future in futures]
