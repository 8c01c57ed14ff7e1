"""The same shards on a Dask cluster. Dask runs a task again if its machine is lost."""

from typing import Any

from denota.engine.features.job import Job, Part, run_job_alone
from denota.engine.features.shards import Shards
from denota.errors import DenotaError
from denota.files.progress import progress
from denota.files.resources import import_extra

_TASKS_FOR_A_THREAD = 4
_MOST_SHARDS_IN_A_TASK = 64


def run_on_cluster(job: Job, shards: Shards, address: str) -> list[list[Part]]:
    distributed = import_extra("distributed", "cluster")
    try:
        client = distributed.Client(address, set_as_default=False, timeout=10)
    except (OSError, ValueError) as error:
        raise DenotaError(f"no Dask scheduler answers at {address}") from error
    with client:
        threads = sum(client.nthreads().values())
        if not threads:
            raise DenotaError(f"the Dask scheduler at {address} has no workers")
        size = min(_MOST_SHARDS_IN_A_TASK, 1 + shards.count // (threads * _TASKS_FOR_A_THREAD))
        running = distributed.as_completed(loop=client.loop)
        results = []
        for start in progress(range(0, shards.count, size), "deriving"):
            batch = [shards.load_steps(n) for n in range(start, min(start + size, shards.count))]
            running.add(client.submit(run_job_alone, job, batch, pure=False))
            if running.count() > 2 * threads:  # so that the scheduler never holds the whole world
                results.append(_result(next(running), address))
        return results + [_result(task, address) for task in running]


def _result(task: Any, address: str) -> list[Part]:
    try:
        parts: list[Part] = task.result()
    except DenotaError:
        raise
    except Exception as error:  # whatever Dask or a remote machine raised
        raise DenotaError(f"the Dask cluster at {address} failed: {error!r}") from error
    return parts
