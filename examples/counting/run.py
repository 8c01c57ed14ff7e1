"""Which relations mean the same as `on`, and which quantifier fits each attribute of an animal?

python examples/counting/run.py [WORLD...]
"""

import sys
from collections import Counter
from itertools import chain, zip_longest
from pathlib import Path

import denota

HERE = Path(__file__).parent
RELATIONS, ATTRIBUTES = 12, 7
QUANTIFIERS = "all", "most", "some", "no"


def like_on(world):
    """The relations nearest to `on`: by the types that they link, and by the very pairs."""
    least = 100 if len(world.facts.entities) > 100_000 else 1  # a rare one's vector is chance
    counts = world.space("relations", min_row_count=least)
    rankings = [
        space.neighbours("on", RELATIONS) for space in (counts, counts.refit(weight="ppmi"))
    ]
    shares = world.space(HERE / "pairs.pl", weight="share", min_row_count=least)
    also_on = shares.to_frame(long=True).filter(dimension="on").remove(word="on")
    rankings.append(also_on.sort("value", "word", descending=True).select("word", "value").rows())
    rows = [list(chain(*rank)) for rank in zip_longest(*rankings, fillvalue=("", None))]
    header = ["raw counts", "cosine", "PPMI", "cosine", "same pairs", "also on"]
    return denota.Table(header, rows[:RELATIONS], decimals=2)


def quantifier(share):
    return "all" if share == 1 else "most" if share > 0.5 else "some" if share > 0 else "no"


def quantifiers(world):
    """The quantifiers of the commonest attributes, and how many of all attributes get each."""
    shares = world.space(HERE / "animals.pl", weight="share").to_frame()
    commonest = sorted(shares.columns[1:], key=lambda name: -shares[name].sum())[:ATTRIBUTES]
    grid, tallies = [], []
    for row in shares.iter_rows(named=True):
        animal = row.pop("word")
        grid.append([animal, *(f"{quantifier(row[a])} {row[a]:.0%}" for a in commonest)])
        tally = Counter(map(quantifier, row.values()))
        tallies.append([animal, *(tally[name] for name in QUANTIFIERS)])
    return denota.Table(["", *commonest], grid), denota.Table(["", *QUANTIFIERS], tallies)


try:
    with denota.load_world(sys.argv[1:] or "example") as world:
        print(like_on(world), *quantifiers(world), sep="\n\n")
except denota.DenotaError as error:
    sys.exit(str(error))
