"""The shell in a real terminal, read as a user sees it."""

import os
import sys
import time

import pytest

if os.name == "nt":
    pytest.skip("pexpect needs a Unix terminal", allow_module_level=True)

import pexpect
import psutil
import pyte

UP, CTRL_C, CTRL_D, CTRL_R = "\x1b[A", "\x03", "\x04", "\x12"


class Terminal:
    def __init__(self, folder, *arguments):
        self.screen = pyte.Screen(100, 24)
        self._stream = pyte.ByteStream(self.screen)
        self.child = pexpect.spawn(
            sys.executable,
            ["-m", "denota", "shell", *arguments],
            cwd=folder,
            env=os.environ | {"TERM": "xterm", "DENOTA_CACHE": str(folder), "LINES": "24"},
            dimensions=(24, 100),
        )
        self.child.delaybeforesend = None
        self.screen.write_process_input = self.child.send
        self.see("Type help", at_prompt=True)

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display).rstrip()

    def see(self, wanted, at_prompt=False):
        deadline = time.monotonic() + 60
        while wanted not in self.text or (at_prompt and not self.text.endswith(">")):
            assert time.monotonic() < deadline, f"no {wanted!r} in:\n{self.text}"
            try:
                self._stream.feed(self.child.read_nonblocking(65536, timeout=0.1))
            except pexpect.TIMEOUT:
                continue

    def type(self, keys, wanted):
        self.child.send(keys)
        self.see(wanted)

    def enter(self, line, wanted):
        """Type a line on a clear screen, and wait for its result and the next prompt."""
        self.screen.reset()
        self.child.send(f"{line}\r")
        self.see(wanted, at_prompt=True)

    def workers_seconds(self):
        workers = psutil.Process(self.child.pid).children(recursive=True)
        return sum(worker.cpu_times().user for worker in workers)

    def leave(self, keys=CTRL_D):
        self.child.send(keys)
        self.child.expect(pexpect.EOF)
        self.child.close()
        assert self.child.exitstatus == 0


@pytest.fixture
def open_shell(tmp_path):
    opened = []

    def start(*arguments):
        opened.append(Terminal(tmp_path, *arguments))
        return opened[-1]

    yield start
    for terminal in opened:
        terminal.child.close(force=True)


def test_answers_come_a_page_at_a_time(open_shell):
    terminal = open_shell("example")
    terminal.enter("man(X)", "1-19 of 23 answers (Enter for more)")
    assert "john" not in terminal.text
    terminal.enter("", "20-23 of 23 answers")
    assert "john" in terminal.text and "Enter for more" not in terminal.text
    terminal.enter("in S1", "example S1>")
    terminal.enter("every sign is black", "true")
    terminal.enter("sing(X)", "Did you mean")
    terminal.leave("quit\r")


def test_tab_completes_words_commands_and_files(open_shell, tmp_path):
    (tmp_path / "my rules.pl").write_text("zookeeper(X) :- watching(X, giraffe).")
    terminal = open_shell("example")
    terminal.type("loa\t", "> load")
    terminal.type(" my\t", "load my rules.pl")
    terminal.enter("", "loaded")
    terminal.type("zoo\t", "> zookeeper")
    terminal.type("(X), holding(X, ca\t", "camera")
    assert "type (9)" in terminal.text  # cat
    terminal.type("me\t", "holding(X, camera")
    terminal.enter(")", "7105")


def test_history_outlasts_the_shell_and_holds_whole_rules(open_shell):
    terminal = open_shell("example")
    terminal.type("rider(X) :-\r", "...")
    terminal.enter("riding(X, horse).", "defined rider")
    terminal.enter("|{X : rider(X)}| = 4", "true")
    terminal.leave()

    terminal = open_shell("example")
    terminal.type(UP + UP, "... riding(X, horse).")
    terminal.enter("", "defined rider")
    terminal.type(f"{CTRL_R}= 4\r", "example> |{X : rider(X)}| = 4")
    terminal.enter("", "true")


def test_ctrl_c_stops_a_runaway_goal_and_the_next_query_works(open_shell):
    terminal = open_shell("example", "--time-limit", "200")
    terminal.enter("spin(X) :- dog(X), between(1, inf, N), N < 0.", "defined spin")
    idle = terminal.workers_seconds()
    terminal.type("spin(X)\r", "> spin(X)")
    # The prompt hands the terminal back, echo and all, as the query starts.
    while not terminal.child.getecho() or terminal.workers_seconds() < idle + 0.2:
        time.sleep(0.01)
    terminal.child.send(CTRL_C)
    terminal.see("stopped", at_prompt=True)
    terminal.type("half a line", "half a line")
    terminal.child.send(CTRL_C)
    terminal.see("half a line", at_prompt=True)
    terminal.enter("on(sign, building)", "true")
    terminal.leave()


def test_reload_takes_up_edits_and_survives_a_bad_one(open_shell, tmp_path):
    world, rules = tmp_path / "pets.txt", tmp_path / "pets.pl"
    world.write_text("S1  dog.n(rex), cat.n(tom)")
    rules.write_text("pet(X) :- dog(X).")
    terminal = open_shell("pets.txt", "--rules", "pets.pl")
    terminal.enter("loved(X) :- pet(X).", "defined")
    terminal.enter("loved(X)", "rex")

    rules.write_text("pet(X) :- cat(X")
    terminal.enter("reload", "pets.pl:1")
    terminal.enter("loved(X)", "rex")

    rules.write_text("pet(X) :- cat(X).")
    world.write_text("S1  dog.n(rex), cat.n(tom), cat.n(kit)")
    terminal.enter("reload", "reloaded")
    terminal.enter("loved(X)", "2 answers")
    assert "kit" in terminal.text and "rex" not in terminal.text
