"""How a command line is divided into options and values."""

import pytest


@pytest.mark.parametrize("formula", ["-old(1058507)", "--sign(1058507)", "-(dog(1058507))"])
def test_a_formula_may_begin_with_a_minus(denota_cli, formula):
    assert denota_cli("query", "example", formula).out == "true\n"


@pytest.mark.parametrize("option", ["--digits", "-x"])
def test_an_unknown_option_is_named_under_its_commands_usage(denota_cli, option):
    done = denota_cli("query", "example", option, "dog(X)")
    assert done.status == 2 and done.err.startswith("usage: denota query")
    assert f"unrecognized arguments: {option}" in done.err
