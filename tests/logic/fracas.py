"""Scoring `follows` on FraCaS. Run this file with the problems' path for a table by section."""

import json
import sys
from bisect import bisect_left
from collections import Counter, defaultdict
from pathlib import Path

from denota import DenotaError, Table, follows

VERDICTS = {"yes": "entailed", "no": "contradicted", "unknown": "neither"}
OUTCOMES = ("right", "wrong", "undecided", "refused")
LAST_IDS = {
    **{"quantifiers": 80, "plurals": 113, "anaphora": 141, "ellipsis": 196, "adjectives": 219},
    **{"comparatives": 250, "time": 325, "verbs": 333, "attitudes": 346},
}


def problems(path):
    """The problems of each section."""
    sections = defaultdict(list)
    for problem in map(json.loads, Path(path).read_text("utf-8").splitlines()):
        sections[list(LAST_IDS)[bisect_left([*LAST_IDS.values()], problem["id"])]].append(problem)
    return sections


def outcome(problem):
    try:
        verdict = follows(problem["premises"], problem["conclusion"]).verdict
    except DenotaError:
        return "refused"
    if verdict == "undecided":
        return verdict
    return "right" if verdict == VERDICTS[problem["answer"]] else "wrong"


if __name__ == "__main__":
    rows = []
    for section, own in problems(sys.argv[1]).items():
        counts = Counter(map(outcome, own))
        rows.append([section, len(own), *(counts[name] for name in OUTCOMES)])
    print(Table(["section", "problems", *OUTCOMES], rows).markdown())
