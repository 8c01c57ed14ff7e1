"""Time Denota beside its peers on a generated world, and check that they all agree."""

import argparse
import os
import platform
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks.bench import Bench
from benchmarks.lines import GIGABYTE
from benchmarks.measure import BenchmarkError
from benchmarks.rows import ONE_SHAPE, ROWS
from denota import Table


def parse_arguments():
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument(
        "rows", nargs="*", metavar="ROW", help=f"any of {', '.join(ROWS)}, or shape:NAME"
    )
    parser.add_argument("--scale", type=float, default=1.0, help="1 is Visual Genome's size")
    parser.add_argument("--large", action="store_true", help="also ten times that (4 GB of disk)")
    parser.add_argument(
        "--folder", type=Path, help="keep the generated inputs here, and reuse them"
    )
    parser.add_argument("--format", choices=("text", "markdown", "csv"), default="text")
    args = parser.parse_args()
    if unknown := [row for row in args.rows if row not in ROWS | ONE_SHAPE]:
        parser.error(f"there is no row {unknown[0]!r}; choose from {', '.join(ROWS)}")
    if not args.scale >= 0.001:
        parser.error("the least scale is 0.001")
    chosen = args.rows or [row for row in ROWS if row != "large"]
    args.rows = list(dict.fromkeys(chosen + ["large"] * args.large))
    return args


def cells(name, line, full_size):
    targets = line.targets() if full_size else {}
    return (
        name,
        line.job,
        line.run.seconds,
        line.run.peak_bytes / GIGABYTE or None,
        "" if line.ratio is None else f"{line.ratio:.2f}× {line.ratio_to}",
        ", ".join(f"{target} {'met' if met else 'MISSED'}" for target, met in targets.items()),
    )


def main():
    args = parse_arguments()
    sys.stdout.reconfigure(encoding="utf-8")
    memory = psutil.virtual_memory().total / GIGABYTE
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, {memory:.0f} GB"
    print(f"{machine}; Python {platform.python_version()}; scale {args.scale:g}", file=sys.stderr)

    rows, failures = [], []
    with TemporaryDirectory(prefix="denota-benchmark-") as scratch:
        bench = Bench((args.folder or Path(scratch)).resolve(), args.scale)
        for name in args.rows:
            try:
                for line in (ROWS | ONE_SHAPE)[name](bench):
                    print(f"{line.run.seconds:8.3f} s  {line.job}", file=sys.stderr)
                    rows.append(cells(name, line, args.scale == 1))
            except BenchmarkError as error:
                failures.append(f"{name}: {error}")
    header = ["row", "job", "seconds", "peak GB", "ratio", "target"]
    print(Table(header, rows, decimals=3).render(args.format))
    sys.exit("\n".join(failures) or 0)


if __name__ == "__main__":
    main()
