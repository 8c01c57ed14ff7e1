"""Each lesson runs in a Jupyter kernel, with the model answers typed into its exercises."""

import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from denota.teaching.submissions import parse_answers

LESSONS = Path(__file__).parents[2] / "lessons"
# What each lesson's prose says of its results, in order.
CLAIMS = {
    "1": ["True"],
    "2": ["(False, True)", "(True, False)", "True"],
    "3": ["predicate abstraction", "presupposition failure", "{felix}"],
    "4": ["riding(", "zebra", "yes", "no"],
    "5": ["'bus': 0", "True", "planet"],
    "6": ["cat", "black", "att(white)", "att(black)"],
    "7": ["(True, False)", "mean", "({}, {'dora'})", "intensional application", "{emil}"],
    "8": ["slow(e)", "true", "existential closure", "entailed", "false", "∀x", "true", "¬∃e"],
    "9": ["(False, True)", "intensional application", "true", "2. ", "¬∃w", "{bill}"],
    "10": ["(True, False, True)", "false", "true", "{holmes}", "unicorn", "true", "neither"],
}


@pytest.mark.parametrize("number", CLAIMS)
def test_lesson(number):
    (path,) = LESSONS.glob(f"{number}-*.ipynb")
    notebook = nbformat.read(path, as_version=4)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert not any(cell.outputs for cell in code)

    blanks = {m[1]: cell for cell in code if (m := re.match(r"sheet.check\((\d)", cell.source))}
    text = (LESSONS / "answers" / f"{number}.txt").read_text("utf-8")
    answers, problems = parse_answers(text, blanks)
    assert blanks and not problems
    for exercise, cell in blanks.items():
        cell.source = cell.source.replace('""" """', f'"""{answers[exercise][0]}"""')

    NotebookClient(notebook, timeout=120, resources={"metadata": {"path": LESSONS}}).execute()

    def shown(cell):
        return "".join(output.get("data", {}).get("text/plain", "") for output in cell.outputs)

    assert all("✓" in shown(cell) for cell in blanks.values())
    everything = "\n".join(map(shown, code))
    assert re.search(".*".join(map(re.escape, CLAIMS[number])), everything, re.DOTALL)
