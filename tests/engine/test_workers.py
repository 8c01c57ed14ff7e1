"""What goes wrong with Prolog in the caller's process, and with workers, does not reach users."""

import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from denota import DenotaError, LimitError, RuleFile, World

TEXT = "S1 dog.n(rex), dog.n(fido), cat.n(tom), café(tom)"
RUNAWAYS = RuleFile(
    "runaway.pl",
    """
    spin(X) :- dog(X), repeat, fail.
    stubborn(X) :- dog(X), repeat, catch((repeat, fail), _, true), fail.
    vast(X) :- dog(X), numlist(1, 1000000000, L), length(L, _).
    nat(N) :- between(0, inf, N).
    doubled(0, a). doubled(N, B) :- N > 0, M is N - 1, doubled(M, A), atom_concat(A, A, B).
    lengthy(X) :- dog(X), doubled(40, _).
    feature(X, f) :- spin(X).
    """,
)
posix = pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")


def python(script, **environment):
    start = f"import denota\nworld = denota.World.from_text({TEXT!a})\n"
    return subprocess.run(
        [sys.executable, "-c", start + script],
        env={**os.environ, **environment},
        capture_output=True,
        text=True,
    )


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_a_half_read_answer_needs_no_guard_and_exits_cleanly():
    done = python("answers = iter(world.query('dog(X)'))\nprint(next(answers))")
    assert (done.returncode, done.stdout, done.stderr) == (0, "fido\n", "")


def test_nested_and_threaded_queries():
    world = World.from_text(TEXT)
    pairs = [(x, y) for x in world.query("dog(X)") for y in world.query(f"dog(Y), Y != {x}")]
    assert pairs == [("fido", "rex"), ("rex", "fido")]
    with ThreadPoolExecutor(8) as pool:
        sizes = list(pool.map(lambda word: len(world.query(f"{word}(X)")), ["dog", "cat"] * 40))
    assert sizes == [2, 1] * 40


def test_two_worlds_stay_apart_also_when_a_worker_is_reused():
    first = World.from_text("dog.n(a1)", RuleFile("r", "p(X) :- dog(X). hypernym(dog, tool)."))
    second = World.from_text("dog.n(b1), cat.n(b2)", RuleFile("r", "p(X) :- type(X, _)."))
    assert (first.query("p(X), isa(X, tool)"), second.query("p(X)")) == ({"a1"}, {"b1", "b2"})
    second.close()
    first.close()
    assert (second.query("p(X)"), second.query("isa(X, tool)")) == ({"b1", "b2"}, set())


def test_halt_ends_only_the_worker():
    world = World.from_text(TEXT, RuleFile("r", "stop(X) :- dog(X), halt."), trust=True)
    with pytest.raises(LimitError, match="halted"):
        world.query("stop(X)")
    assert world.query("cat(X)") == {"tom"}


def test_the_c_locale_a_stale_home_and_the_users_init_file_change_nothing(tmp_path):
    (config := tmp_path / "swi-prolog").mkdir()
    (config / "init.pl").write_text(":- halt(3).")
    script = r"print(ascii(world.define('p(A) :- caf\xe9(X), attribute(X, A).').query('p(A)')))"
    done = python(script, LC_ALL="C", SWI_HOME_DIR="/nowhere", XDG_CONFIG_HOME=str(tmp_path))
    assert done.stdout == "{'caf\\xe9'}\n", done.stderr


@pytest.mark.parametrize("goal", ["spin", "stubborn"])
def test_the_time_limit(goal):
    world = World.from_text(TEXT, RUNAWAYS, time_limit=1)
    with pytest.raises(LimitError, match="time limit of 1 s"):
        world.query(f"{goal}(X)")
    assert world.query("cat(X)") == {"tom"}


def test_the_time_limit_covers_features():
    with pytest.raises(LimitError, match="time limit"):
        World.from_text(TEXT, RUNAWAYS, time_limit=1).features()


@pytest.mark.parametrize("goal", ["vast", "nat", "lengthy"])
def test_the_memory_limit(goal):
    world = World.from_text(TEXT, RUNAWAYS, memory_limit=0.25)
    with pytest.raises(LimitError, match=r"memory limit of 0\.25 GB"):
        world.query(f"{goal}(X)")
    assert world.query("cat(X)") == {"tom"}


def test_cancelling_from_another_thread():
    world, done = World.from_text(TEXT, RUNAWAYS), threading.Event()

    def keep_cancelling():
        while not done.wait(0.3):
            world.cancel()

    (thread := threading.Thread(target=keep_cancelling)).start()
    with pytest.raises(DenotaError, match="cancelled"):
        world.query("spin(X)")
    done.set()
    thread.join()
    assert world.query("cat(X)") == {"tom"}


def test_a_worker_that_died_while_idle_is_replaced():
    world = World.from_text(TEXT, RUNAWAYS)
    assert world.query("doubled(1, A)") == {"aa"}
    for child in psutil.Process().children():
        if "worker_main" in " ".join(child.cmdline()):
            child.kill()
            wait_until(lambda child=child: child.status() == psutil.STATUS_ZOMBIE)
    assert world.query("doubled(2, A)") == {"aaaa"}


@pytest.fixture
def spinning(tmp_path):
    """A command that is busy with a runaway rule, and its worker."""
    (rules := tmp_path / "runaway.pl").write_text(RUNAWAYS.text)
    (tmp_path / "out.space").write_bytes(b"")
    command = ["space", "example", "--rules", rules, "-o", tmp_path / "out.space"]
    parent = psutil.Popen([sys.executable, "-m", "denota", *command], stderr=subprocess.PIPE)
    wait_until(lambda: any(child.cpu_times().user > 0.7 for child in parent.children()))
    yield parent, max(parent.children(), key=lambda child: child.cpu_times().user)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["out.space", "runaway.pl"]


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@posix
def test_ctrl_c_does_not_wait_for_the_goal(spinning):
    parent, worker = spinning
    parent.send_signal(signal.SIGINT)
    assert parent.communicate()[1] == b"denota: stopped\n" and parent.returncode == 130
    wait_until(lambda: is_gone(worker))


def test_a_killed_parent_leaves_no_orphan(spinning):
    parent, worker = spinning
    parent.kill()
    parent.communicate()
    wait_until(lambda: is_gone(worker))


def test_a_killed_worker_is_one_message(spinning):
    parent, worker = spinning
    worker.kill()
    message = parent.communicate()[1].decode()
    assert "runaway.pl:8: the Prolog worker ended early" in message and "Traceback" not in message
