"""Fuzz one of targets.py's targets with atheris (`pip install atheris`).

    python fuzz/fuzz.py TARGET [SECONDS]

The first input to raise in each place is saved under fuzz/findings/TARGET/, where the tests
replay it.
"""

import hashlib
import sys
import tempfile
import traceback
from pathlib import Path

import atheris

# The grammars' branches are in Lark's tables, where coverage does not see them.
MARKS = r"""( ) , & ' " \\ _ | # % : . .n .n.01 .n.00 .a => -> { } [ ] ∧ ∀ λ ¬"""
WORDS = f"{MARKS} <entity </entity> null -1 1e99 not all exists the who is and most".split()


def main(target=None, seconds="60"):
    from targets import TARGETS, run

    if target not in TARGETS:
        sys.exit(f"{__doc__}\nTargets: {', '.join(TARGETS)}")
    findings, places = Path(__file__).with_name("findings") / target, set()

    def attempt(data):
        try:
            run(target, data, scratch)
        except Exception as error:
            ours = [
                step
                for step in traceback.extract_tb(error.__traceback__)
                if "denota" in step.filename
            ]
            place = (type(error), *((step.filename, step.lineno) for step in ours[-1:]))
            if place not in places:
                places.add(place)
                findings.mkdir(parents=True, exist_ok=True)
                (findings / hashlib.sha256(data).hexdigest()[:8]).write_bytes(data)
                print(
                    "FINDING", data, *traceback.format_exception(error)[-3:], sep="\n", flush=True
                )

    with tempfile.TemporaryDirectory() as scratch:
        corpus, words = Path(scratch, "seeds"), Path(scratch, "words")
        corpus.mkdir()
        for number, seed in enumerate(TARGETS[target][1]):
            (corpus / str(number)).write_bytes(seed.encode() if isinstance(seed, str) else seed)
            attempt((corpus / str(number)).read_bytes())  # so that all it imports is instrumented
        words.write_text(
            "".join('"\\x{}"\n'.format(w.encode().hex(" ").replace(" ", "\\x")) for w in WORDS)
        )
        options = [f"-max_total_time={seconds}", f"-dict={words}", "-max_len=1500", "-timeout=20"]
        options.append("-mutate_depth=1")  # few inputs survive several changes at once
        atheris.Setup([sys.argv[0], *options, f"-artifact_prefix={scratch}/", str(corpus)], attempt)
        atheris.Fuzz()


if __name__ == "__main__":
    with atheris.instrument_imports(include=["denota"], enable_loader_override=False):
        main(*sys.argv[1:])
