"""Options and values at the command line."""

import pytest


@pytest.mark.parametrize("formula", ["-old(1058507)", "--sign(1058507)", "-(dog(1058507))"])
def test_a_formula_may_begin_with_a_minus(denota_cli, formula):
    assert denota_cli("query", "example", formula).out == "true\n"


@pytest.mark.parametrize("option", ["--digits", "-x"])
def test_an_unknown_option_is_named_under_its_commands_usage(denota_cli, option):
    done = denota_cli("query", "example", option, "dog(X)")
    assert done.status == 2 and done.err.startswith("usage: denota query")
    assert f"unrecognized arguments: {option}" in done.err


def test_a_situation_is_exported_as_a_figure(denota_cli, tmp_path):
    world = tmp_path / "w.txt"
    world.write_text("S1 dog(fido)\nS2 cat(tom)\n")
    for figure in (tmp_path / "m.tex", tmp_path / "m.svg"):
        assert denota_cli("export", world, "--in", "S2", "-o", figure).status == 0
        assert "tom" in figure.read_text("utf-8") and "fido" not in figure.read_text("utf-8")
    assert "--in chooses" in denota_cli("export", world, "--in", "S2", "-o", tmp_path / "m.pl").err


def test_answers_are_ordered_before_the_limit_and_counted_whole(denota_cli, tmp_path):
    world = tmp_path / "w.txt"
    world.write_text("dog.n(a), dog.n(b), cat.n(c), ant.n(d), black(a), black(c)\n")
    shares = "type(_, T), P = |{x | type(x, T) & black(x)}| / |{x | type(x, T)}|"
    for order in (["--order-by=-P,T"], ["--order-by", "-P,T"]):
        found = denota_cli("query", world, shares, *order, "--limit", 2, "--plan", "--json").json
        assert (found["answers"], found["count"]) == ([["cat", 1], ["dog", 0.5]], 3)
        assert found["plan"][0]["rows"] == 3
    done = denota_cli("query", world, "|{x | dog(x)}| / 4", "--plan")
    assert done.out == "0.5\n" and "ran as" in done.err
