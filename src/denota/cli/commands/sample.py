"""`denota sample`"""

import argparse

from denota.cli import common
from denota.errors import DenotaError
from denota.wording import world_size


def add_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_world(parser)
    parser.add_argument("--where", metavar="SENTENCE", help="keep the situations where it is true")
    parser.add_argument("--size", type=common.positive, metavar="N", help="keep N, drawn at random")
    parser.add_argument("--seed", type=int, default=0, help="for the draw (default 0)")
    parser.add_argument("-o", "--output", required=True, metavar="WORLD")
    common.add_rules(parser)
    common.add_json(parser)


def run(args: argparse.Namespace) -> None:
    from denota.files.archive import check_output

    if not (args.where or args.size):
        raise DenotaError("say which situations to keep, with --where, --size or both")
    check_output(args.output, "world")
    world = common.open_world(args)
    world = world.where(args.where) if args.where else world
    world = world.sample(args.size, args.seed) if args.size else world
    world.save(args.output)
    sizes = {"situations": len(world.facts.situations), "entities": len(world.facts.entities)}
    if args.json:
        common.print_json(sizes)
    else:
        print(world_size(**sizes))
