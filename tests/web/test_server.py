"""What the server refuses, and how it bears runaway queries. No browser is needed."""

import json
import signal
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing, contextmanager, suppress
from functools import partial
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil
import pytest

from denota.web.recent import Recent
from denota.web.serving.workers import MOST_BUSY

RUNAWAY = {"rules": [["<rules>", "stuck(X) :- dog(X), between(1, inf, N), N < 0."]]}
RUNAWAY_FEATURE = {"rules": [["<rules>", "feature(X, f) :- dog(X), between(1, inf, N), N < 0."]]}


def with_rules(text):
    return {"rules": [["<rules>", text]]}


def test_it_listens_on_loopback_alone(example):
    sockets = psutil.Process(example.process.pid).net_connections()
    assert [each.laddr.ip for each in sockets if each.status == "LISTEN"] == ["127.0.0.1"]


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Host": "localhost.other.example:80"},
        {"Host": "localhost:80@other.example"},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "iframe"},
    ],
)
def test_other_hosts_and_sites_are_refused(example, headers):
    for method, path in [("GET", ""), ("GET", "static/js/main.js"), ("POST", "api/check")]:
        assert example.send(method, path, json={}).status_code == 200
        assert example.send(method, path, json={}, headers=headers).status_code in (400, 403)


def test_another_site_may_link_to_the_page_and_no_more(example):
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    page = example.send("GET", "", headers=link)
    assert page.status_code == 200
    policy = page.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy and "http" not in policy
    assert example.send("POST", "api/check", json={}, headers=link).status_code == 403
    assert example.send("POST", "api/check", data="{}").status_code == 415


@pytest.mark.parametrize("token", ["", "Bearer ", "Bearer wrong", "Bearer é"])
def test_without_the_token_only_the_empty_page_is_given(example, token):
    def status(method, path):
        return example.send(method, path, json={}, headers={"Authorization": token}).status_code

    assert status("GET", "") == status("GET", "static/js/main.js") == 200
    assert status("GET", "setup.json") == status("GET", "photographs/0.png") == 401
    assert status("POST", "api/check") == 401


def test_the_token_can_be_left_out_and_is_never_the_same(example, serve):
    assert len(example.token) >= 32 and example.token != serve().token
    anybodys = serve("--no-token")
    assert (anybodys.token, anybodys.send("GET", "setup.json").status_code) == ("", 200)


def test_no_request_names_a_file(serve, tmp_path):
    (tmp_path / "mine.pl").write_text("feature(X, mine) :- dog(X).\n")
    (tmp_path / "given.pl").write_text("pet(X) :- dog(X).\n")
    (tmp_path / "paper").write_text("not a recipe")
    (tmp_path / "att").write_text("not Prolog")
    served = serve("--rules", "given.pl")
    for name in ("mine", "mine.pl", "att,mine.pl", str(tmp_path / "mine.pl")):
        assert "no shipped" in served.refusal("space", rules=[name])
        assert "no shipped" in served.refusal("space", recipe=name)
    assert served.reply("space", rules=["att"])["rows"] > 50
    assert served.reply("space", recipe="paper")["rows"] > 50
    assert "cannot include" in served.refusal("check", rules=[["given.pl", ":- include(mine)."]])
    assert "started without" in served.refusal("check", rules=[["mine.pl", ""]])
    assert "unknown field" in served.refusal("ask", text="a dog sleeps", lexicon="mine.pl")
    assert served.failure("check", world="mine.pl")["line"] == 1
    assert "no shipped" in served.refusal("rule-source", name=str(tmp_path / "mine.pl"))
    assert served.send("GET", "static/..%2fapp.py").status_code == 404


def test_rules_run_in_the_sandbox(example, tmp_path):
    target = tmp_path / "written"
    writing = f"open('{target.as_posix()}', write, S), close(S)"
    for text in (f"w(X) :- dog(X), {writing}.", f":- {writing}.\nw(X) :- dog(X)."):
        assert example.failure("ask", text="w(X)", edits=with_rules(text))["line"] == 1
    assert "unknown field" in example.refusal("check", trust=True)
    assert not target.exists()


@pytest.mark.parametrize(
    ("name", "message", "cause"),
    [
        ("ask", {"text": 3}, "Expected `str`"),
        ("ask", {"text": "x" * 20_000}, "length"),
        ("answers", {"question": {"text": "dog(X)"}, "page": -1}, ">= 0"),
        ("answers", {"question": {"text": "dog(fido)"}}, "is a sentence"),
        ("answers", {"question": {"text": "dog(X)"}, "only": ["Y", "dog"]}, "no variable Y"),
        ("why", {"question": {"text": "dog(X)"}, "reading": 1}, "no reading 2"),
        ("derivation", {"question": {"text": "dog(X)"}}, "only English"),
        ("space", {"rules": ["att"], "dim": 10**6}, "<= 1000"),
    ],
)
def test_a_bad_request_is_told_its_cause(example, name, message, cause):
    assert cause in example.refusal(name, **message)


def test_edits_have_a_size_limit(example):
    response = example.post("check", world="S1 dog.n(1)\n" * 100_000)
    assert response.status_code == 413
    assert "1,000,000 bytes" in response.json()["failure"]["cause"]


def test_limits_of_time_and_memory(serve):
    served = serve("--time-limit", "3", "--memory-limit", "0.25")
    assert "time limit of 3 s" in served.refusal("ask", text="stuck(X)", edits=RUNAWAY)
    greedy = with_rules("big(X) :- dog(X), numlist(1, 100000000, L), last(L, 0).")
    assert "memory limit of 0.25 GB" in served.refusal("ask", text="big(X)", edits=greedy)
    assert served.reply("ask", text="dog(fido)", edits=greedy)["readings"][0]["value"] is True


def test_a_space_is_held_to_ten_time_limits(serve):
    served = serve("--time-limit", "0.2")
    assert "time limit of 2 s" in served.refusal("space", edits=RUNAWAY_FEATURE)


@contextmanager
def running_away(served, name, **message):
    """Yields the Prolog process once it is hard at work, and then hangs up."""
    server = psutil.Process(served.process.pid)
    before = {child: child.cpu_times().user for child in server.children(recursive=True)}
    with closing(HTTPConnection(urlsplit(served.url).netloc)) as connection:
        headers = {"Content-Type": "application/json", "Authorization": f"Bearer {served.token}"}
        connection.request("POST", f"/api/{name}", json.dumps(message), headers)
        busy = []
        while not busy:
            time.sleep(0.05)
            with suppress(psutil.NoSuchProcess):
                times = {child: child.cpu_times().user for child in server.children(recursive=True)}
                busy = [child for child in times if times[child] > before.get(child, 0) + 1]
                busy = [child for child in busy if child.ppid() != server.pid]
        yield busy[0]


def test_a_runaway_blocks_nothing_and_ends_when_its_caller_leaves(serve):
    served = serve("--time-limit", "600")
    for name, message in [
        ("ask", {"text": "stuck(X)", "edits": RUNAWAY}),
        ("space", {"edits": RUNAWAY_FEATURE}),
    ]:
        with running_away(served, name, **message) as worker:
            assert served.reply("ask", text="dog(X), brown(X)")["readings"][0]["count"] == 3
            assert worker.is_running()
        assert psutil.wait_procs([worker], timeout=30)[1] == []


def test_the_oldest_request_makes_room(serve):
    served = serve("--time-limit", "600")
    with ThreadPoolExecutor(MOST_BUSY + 1) as pool:
        asking = partial(served.refusal, "ask", text="stuck(X)", edits=RUNAWAY)
        first = next(as_completed([pool.submit(asking) for _ in range(MOST_BUSY + 1)]))
        served.process.kill()
    assert "make room" in first.result()


def test_what_is_kept_is_bounded():
    recent, made = Recent(3, 10, len), []

    def get(text):
        return recent.get(text, lambda: made.append(text) or text)

    for text in ["a", "b", "c", "a", "d", "a", "b", "x" * 20, "x" * 20, "a"]:
        assert get(text) == text
    assert made == ["a", "b", "c", "d", "b", "x" * 20, "a"]


def test_a_scene_too_large_to_draw_keeps_what_was_asked_about(example):
    world = "S1 " + ", ".join(f"next({n}, {n + 1})" for n in range(400)) + ", last(400)"
    marking = {"question": {"text": "last(X)", "edits": {"world": world}}}
    scene = example.reply("scene", edits={"world": world}, marking=marking)
    assert (len(scene["entities"]), scene["size"]["entities"]) == (150, 401)
    assert scene["marks"] == [["400", ["X"]]]
    assert ["next", "399", "400"] in scene["relations"]


def test_the_real_relations_page_to_their_end(serve, real_data):
    served = serve(real_data / "vg/relations.txt.gz")
    question = {"text": "on(X, building)"}
    assert served.reply("ask", **question)["readings"][0]["count"] == 2569
    last = served.reply("answers", question=question, page=10**6)
    assert (last["page"]["start"], len(last["rows"])) == (2550, 19)


def test_the_command_names_what_is_wrong(denota_cli, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"cannot listen on port {port}" in denota_cli("serve", "--port", port).err
    assert "no such folder" in denota_cli("serve", "--images", tmp_path / "none").err
    assert "no file" in denota_cli("serve", "--lexicon", tmp_path / "none").err
    assert denota_cli("serve", "--trust").status == 2


def test_words_are_searched_as_they_are_in_python(serve, tmp_path):
    (tmp_path / "stack.txt").write_text("S1 cup.n(1), table.n(2), on_top_of(1,2)\n")
    served = serve("stack.txt")
    for typed in ["On top", "on|top", "_on_top_of_"]:
        found = served.reply("words", containing=typed)["words"]
        assert [entry["word"] for entry in found] == ["on_top_of"], typed


def test_a_lecturers_lexicon_is_used(serve, tmp_path):
    (tmp_path / "words.txt").write_text("hound: noun = dog\n")
    reply = serve("--lexicon", "words.txt").reply("ask", text="Fido is a hound.")
    assert [reading["value"] for reading in reply["readings"]] == [True]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_ends_it_and_its_workers(serve):
    # A test run in the background ignores Ctrl-C, and the server would inherit that.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    served = serve()
    signal.signal(signal.SIGINT, inherited)
    with running_away(served, "ask", text="stuck(X)", edits=RUNAWAY):
        workers = psutil.Process(served.process.pid).children(recursive=True)
        served.process.send_signal(signal.SIGINT)
        assert served.process.wait(30) == 0
    assert psutil.wait_procs(workers, timeout=30)[1] == []
