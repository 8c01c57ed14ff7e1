"""Do spatial relations or actions predict similarity better?

python run.py WORLD [DATASET ...]
"""

import argparse
import sys
from pathlib import Path

import denota

SPATIAL, ACTION = Path(__file__).with_name("spatial.pl"), Path(__file__).with_name("action.pl")
SETTINGS = {"weight": "ppmi"}


def main():
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("world")
    parser.add_argument("datasets", nargs="*", default=["men", "simlex"])
    args = parser.parse_args()

    world = denota.load_world(args.world)
    spaces = {"action": world.space(ACTION, **SETTINGS)}
    spaces["spatial"] = world.space(SPATIAL, **SETTINGS)
    spaces["both"] = world.space([SPATIAL, ACTION], **SETTINGS)

    # Spatial relations are far commoner, so they could win by number alone. As a control, count
    # them on only so many situations as give about the actions' total.
    share = spaces["action"].total / spaces["spatial"].total
    if share < 1:
        fewer = world.sample(max(1, round(share * len(world.facts.situations))))
        spaces["spatial, same size"] = fewer.space(SPATIAL, **SETTINGS)

    sizes = [[name, space.total] for name, space in spaces.items()]
    print(denota.Table(["space", "co-occurrences"], sizes).markdown())
    for dataset in args.datasets:
        print(f"\n{denota.compare(spaces, dataset).table.markdown()}")


if __name__ == "__main__":
    try:
        main()
    except denota.DenotaError as error:
        sys.exit(str(error))
