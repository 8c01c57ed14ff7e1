"""Run a command, and take its time and the peak memory of all its processes together."""

import itertools
import json
import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil

CHECKOUT = Path(__file__).resolve().parents[1]
_PATH = os.pathsep.join(map(str, (CHECKOUT, CHECKOUT / "src")))
_SAMPLE_SECONDS = 0.04


class BenchmarkError(Exception):
    """A job failed, or two tools disagree."""


@dataclass
class Run:
    seconds: float
    peak_bytes: int
    output: str
    phases: dict[str, float] = field(default_factory=dict)
    figures: dict = field(default_factory=dict)
    answer: str | None = None


def run_command(command, folder, cache):
    """The whole command's wall-clock time, start-up included."""
    return _run(command, folder, cache)[0]


def run_job(module, arguments, folder, cache):
    """A module that reports through `benchmarks.job`. Only its phases count."""
    run, samples = _run([sys.executable, "-m", module, *arguments], folder, cache)
    report = json.loads(run.output)
    ended = report.pop("ended", 0)
    timed = [size for when, size in samples if when <= ended]
    return Run(sum(report["phases"].values()), max(timed, default=0), "", **report)


def _run(command, folder, cache):
    environment = os.environ | {"DENOTA_CACHE": str(cache), "PYTHONPATH": _PATH}
    samples, done = [], threading.Event()
    start = time.perf_counter()
    with subprocess.Popen(
        command,
        cwd=folder,
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        watcher = threading.Thread(target=_watch, args=(process.pid, samples, done), daemon=True)
        watcher.start()
        output, notes = process.communicate()
    seconds = time.perf_counter() - start
    done.set()
    watcher.join()
    if process.returncode:
        raise BenchmarkError(f"{' '.join(map(str, command))} failed:\n{notes}")
    return Run(seconds, max((size for _, size in samples), default=0), output), samples


def _watch(pid, samples, done):
    family = []
    for turn in itertools.count():
        if turn % 4 == 0:  # finding the processes costs far more than reading them
            with suppress(psutil.Error):
                family = [parent := psutil.Process(pid), *parent.children(recursive=True)]
        samples.append((time.time(), sum(map(_resident, family))))
        if done.wait(_SAMPLE_SECONDS):
            return


def _resident(process):
    try:
        return process.memory_info().rss
    except psutil.Error:  # it has just ended
        return 0
