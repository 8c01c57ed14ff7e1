"""Write a sheet of ten exercises and sixty submissions, to time `denota mark` on.

PYTHONPATH=tests python tests/teaching/generated_class.py FOLDER
"""

import sys
from pathlib import Path
from random import Random

from logic.random_logic import NOTATIONS, sentence, variant, written

WORLD = "world: dog.n(fido), dog.n(rex), cat.n(tom), chasing(fido, tom)"
LAST_THREE = """
8. translate: Most dogs chase a cat.
9. build:
   true: all x.(dog(x) -> exists y.see(x, y))
   false: exists y.all x.(dog(x) -> see(x, y))
10. rule: A hunter is a dog that chases something.
   key: hunter(X) :- dog(X), chasing(X, _).
"""


def answers(random, keys, student):
    """Variables carry the student's number, so that no mark for these can come from the cache."""
    x, person = f"x{student}", f"X{student}"
    for key in keys:
        changed = variant(random, variant(random, variant(random, key)))
        yield written(changed, random.choice(list(NOTATIONS)))
    determiner = random.choice(["most", "at least 2", "every", "exactly 3"])
    joint = random.choice(["&", "->"])
    yield f"{determiner} {x}.(dog({x}), exists y.(cat(y) {joint} chasing({x}, y)))"
    yield f"dog({x}), dog(b), see({x}, b), see(b, {random.choice('bc')})"
    yield f"hunter({person}) :- {random.choice([f'dog({person}), ', ''])}chasing({person}, _)."


if __name__ == "__main__":
    random, folder = Random(5), Path(sys.argv[1])
    (folder / "class").mkdir(parents=True)
    keys = [sentence(random, 4) for _ in range(7)]
    exercises = [f"{n}. translate: it\n   key: {written(key)}" for n, key in enumerate(keys, 1)]
    (folder / "sheet.txt").write_text("\n".join([WORLD, *exercises, LAST_THREE]), "utf-8")
    for student in range(60):
        lines = (f"{n}. {answer}" for n, answer in enumerate(answers(random, keys, student), 1))
        (folder / "class" / f"{student}.txt").write_text("\n".join(lines), "utf-8")
