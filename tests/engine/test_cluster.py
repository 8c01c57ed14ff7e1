"""Prolog's share of the work on a real Dask cluster, on loopback."""

import threading

import psutil
import pytest
from distributed import Client, LocalCluster

from denota import DenotaError, RuleFile
from toy_worlds import cells, random_toy

# Slow enough for each task to be caught running.
SLOW = RuleFile(
    "slow.pl",
    "busy(_) :- forall(between(1, 100000, _), true).\nfeature(X, T) :- type(X, T), busy(X).",
)


@pytest.fixture(scope="module")
def cluster():
    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(n_workers=2, silence_logs=50, **options) as running:
        yield running


def test_a_lost_machine_changes_nothing(cluster, monkeypatch):
    monkeypatch.setenv("DENOTA_CACHE_GB", "0")
    toy = random_toy(1, situations=150, recurring=0)
    world, finished, killed = toy.world(SLOW), threading.Event(), []

    def kill_a_busy_worker():
        with Client(cluster, set_as_default=False) as client:
            while not killed and not finished.wait(0.02):
                busy = {address for address, tasks in client.processing().items() if tasks}
                for nanny in cluster.workers.values():
                    if nanny.worker_address in busy and not killed:
                        killed.append(nanny.pid)
                        psutil.Process(nanny.pid).kill()

    (killer := threading.Thread(target=kill_a_busy_worker)).start()
    features = world.features(scheduler=cluster.scheduler_address)
    finished.set()
    killer.join()
    assert killed
    assert cells(world, features.of_entities) == toy.types


def test_a_rules_error_comes_back_with_its_line(cluster, example_world):
    rules = RuleFile("bad.pl", "\nfeature(X, N) :- type(X, T), N is T + 1.")
    with pytest.raises(DenotaError, match=r"bad\.pl:2: "):
        example_world.features(rules, scheduler=cluster.scheduler_address)
