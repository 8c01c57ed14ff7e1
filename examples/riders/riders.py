"""What do people ride, and what do riders wear?

python examples/riders/riders.py [WORLD...]
"""

import sys
from collections import defaultdict
from pathlib import Path

import denota

SHOWN = 8


def mounts(world):
    """The commonest mounts, each with the three things that its riders most often wear."""
    outfits = world.query("rider_wears(X, Mount, Thing)").count_by("Mount", "Thing")
    worn = defaultdict(list)
    for mount, thing, count in outfits:
        worn[mount].append(f"{thing} {count}")
    rides = world.query("person_rides(X, Mount)").count_by("Mount")
    rows = [(mount, count, ", ".join(worn[mount][:3])) for mount, count in rides[:SHOWN]]
    return denota.Table(["ridden", "rides", "most worn"], rows)


def clothes(world):
    """How many riders wear each thing, beside other people who are said to wear something."""
    wearers = defaultdict(set)
    for x, _, garment in world.query("isa(X, person), wearing(X, Thing), type(Thing, Garment)"):
        wearers[garment].add(x)
    dressed = set().union(*wearers.values())
    riders = dressed & world.query("person_rides(X, _)")
    others = dressed - riders
    commonest = sorted(wearers, key=lambda garment: (-len(wearers[garment] & riders), garment))
    rows = [(g, share(wearers[g], riders), share(wearers[g], others)) for g in commonest[:SHOWN]]
    header = ["worn", f"% of {len(riders):,} riders", f"% of {len(others):,} others"]
    return denota.Table(header, rows, decimals=1)


def share(part, whole):
    return 100 * len(part & whole) / len(whole) if whole else None


try:
    # The aliases make one word of `riding`, `rides` and `riding a`.
    sources, rules = sys.argv[1:] or "example", Path(__file__).with_name("riders.pl")
    with denota.load_world(sources, rules=rules, aliases="visual-genome") as world:
        print(mounts(world), clothes(world), sep="\n\n")
except denota.DenotaError as error:
    sys.exit(str(error))
