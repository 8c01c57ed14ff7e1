"""Trees and derivations as LaTeX and SVG."""

from itertools import combinations
from xml.etree import ElementTree

import pytest

from denota import World
from logic.latex_check import compile_latex

SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture(scope="module")
def trees():
    facts = "dog.n(fido), cat.n(tom), chasing(fido, tom), next_to(fido, tom), '50%_<b>&$#'(tom)"
    sentences = [
        "every dog that is next to tom does not chase a cat",
        "how many cats are '50%_<b>&$#'",
        "[S' [NP fido] [VP [V chases] [NP tom]]]",
        "[fido]",
    ]
    with World.from_text(facts) as world:
        yield [world.ask(sentence)[-1].tree for sentence in sentences]


def test_the_latex_compiles(trees):
    body = "\n\n".join(tree.latex(steps) for tree in trees for steps in (False, True))
    assert compile_latex(body, ("amsmath", "amssymb", "tikz-qtree")).startswith(b"%PDF")
    assert r"$\lambda y.\lambda x.\text{chasing}(x, y)$" in body


def test_the_svg_has_every_word_and_branch_and_no_overlap(trees):
    for tree in trees:
        picture = ElementTree.fromstring(tree.svg())
        texts = picture.findall(f"{SVG}text")
        nodes = list(tree.walk())
        leaves = {node.words for node in nodes if node.words and not node.children}
        assert leaves <= {text.text for text in texts}
        assert len(picture.findall(f"{SVG}path")) == len(nodes) - 1
        for pair in combinations(texts, 2):
            left, right = sorted(pair, key=lambda text: float(text.get("x")))
            if left.get("y") == right.get("y"):
                assert float(left.get("x")) + 8.5 * len(left.text) < float(right.get("x"))


def test_the_command_saves_a_reading_and_spares_other_files(denota_cli, tmp_path):
    ask = ("ask", "example", "every dog chases a cat", "-o")
    assert "1 of 2" in denota_cli(*ask, tmp_path / "first.svg").err
    assert denota_cli(*ask, tmp_path / "second.tex", "--reading", "2", "--steps").status == 0
    assert "predicate abstraction" in (tmp_path / "second.tex").read_text()
    assert "only 2 readings" in denota_cli(*ask, tmp_path / "x.svg", "--reading", "3").err
    (tmp_path / "thesis.tex").write_text("mine")
    assert denota_cli(*ask, tmp_path / "thesis.tex").status != 0
    assert (tmp_path / "thesis.tex").read_text() == "mine"
