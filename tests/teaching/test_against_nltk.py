"""Random answers in every notation, marked as NLTK's model checker judges them."""

from collections import Counter
from random import Random

import pytest

from denota import load_sheet
from logic.random_logic import NOTATIONS, from_denota, is_true, models, sentence, variant, written


@pytest.mark.parametrize("notation", [*NOTATIONS, "italics"])
def test_random_answers(notation, tmp_path):
    random, verdicts = Random(notation), Counter()
    keys = [sentence(random) for _ in range(12)]
    lines = [f"{n}. translate: it\nkey: {written(key)}" for n, key in enumerate(keys)]
    (tmp_path / "sheet.txt").write_text("\n".join(lines), "utf-8")
    sheet = load_sheet(tmp_path / "sheet.txt")
    for number, key in enumerate(keys):
        answer = variant(random, key)
        feedback = sheet.check(number, written(answer, notation))
        verdicts[bool(feedback)] += 1
        if feedback:
            assert all(is_true(answer, m) == is_true(key, m) for m in models(1) + models(2))
        else:
            assert feedback.model, (written(answer, notation), feedback)
            model = from_denota(feedback.model)
            yours = "yours is true" in feedback.message
            assert (is_true(answer, model), is_true(key, model)) == (yours, not yours)
    assert verdicts[True] and verdicts[False]
