"""One generated world: its files, made when first needed, and the runs that several rows share."""

import shutil
import sys
from functools import cached_property

from benchmarks import generate
from benchmarks.measure import CHECKOUT, run_command, run_job
from benchmarks.peers.inputs import write_peer_inputs

_WRITERS = {
    "logical forms": lambda bench: generate.write_logical_forms(bench.columns, bench / "world.txt"),
    "JSON": lambda bench: generate.write_json(bench.columns, bench / "json"),
    "text": lambda bench: generate.write_text(bench / "text.txt", bench.scale),
    "peers' inputs": lambda bench: write_peer_inputs(bench.columns, bench.folder),
}
_SMALLEST_SCALE = 0.001


class Bench:
    def __init__(self, root, scale):
        self._root, self.scale = root, scale
        self.folder = root / f"scale-{scale:g}"
        self.folder.mkdir(parents=True, exist_ok=True)

    def __truediv__(self, name):
        return self.folder / name

    def scaled(self, factor):
        scale = max(_SMALLEST_SCALE, self.scale * factor)
        return self if scale == self.scale else Bench(self._root, scale)

    @cached_property
    def columns(self):
        return generate.generate(self.scale)

    def need(self, inputs):
        marker = self / f"{inputs}.done"
        if not marker.exists():
            print(f"(writing {inputs} at scale {self.scale:g})", file=sys.stderr)
            _WRITERS[inputs](self)
            marker.touch()

    def denota(self, *arguments, cached=False, best_of=1):
        """A whole command. Unless `cached`, nothing derived earlier is there to be found."""
        command = [sys.executable, "-m", "denota", *arguments]
        runs = [run_command(command, self.folder, self._cache(cached)) for _ in range(best_of)]
        return min(runs, key=lambda run: run.seconds)

    def api(self, *arguments, cached=False):
        return run_job("benchmarks.api_jobs", arguments, self.folder, self._cache(cached))

    def peer(self, name, *arguments):
        self.need("peers' inputs")
        return run_job(f"benchmarks.peers.with_{name}", arguments, self.folder, self._cache(True))

    def swipl(self, goal):
        self.need("peers' inputs")
        program = CHECKOUT / "benchmarks" / "peers" / "plain.pl"
        command = ["swipl", "--stack-limit=8g", "-g", goal, "-t", "halt", program]
        return run_command(command, self.folder, self._cache(True))

    @cached_property
    def imported(self):
        self.need("logical forms")
        return self.denota("import", "world.txt", "-o", "vg.world", "--json")

    @property
    def world(self):
        """The saved world's name, once it is there."""
        return ((self / "vg.world").exists() or self.imported) and "vg.world"

    @cached_property
    def imported_json(self):
        self.need("JSON")
        files = (f"json/{name}.json" for name in ("objects", "attributes", "relationships"))
        return self.denota("import", *files, "-o", "json.world")

    @property
    def json_world(self):
        """The same world with boxes."""
        return ((self / "json.world").exists() or self.imported_json) and "json.world"

    @cached_property
    def rel(self):
        """From logical forms to the raw `rel` space."""
        self.need("logical forms")
        run = self.denota("space", "world.txt", "--rules", "rel", "-o", "rel.space")
        run.answer = self.api("saved_cells", "rel.space").answer
        return run

    @cached_property
    def derived_rel(self):
        """Deriving and counting `rel` alone, with the world open."""
        return self.api("count", self.world, "rel")

    @cached_property
    def query(self):
        return self.denota("query", self.world, "on(X, building)", "--json", best_of=3)

    def _cache(self, keep):
        if not keep:
            shutil.rmtree(self / "cache", ignore_errors=True)
            (self / "shape.csv").unlink(missing_ok=True)  # only the cache knew it for Denota's
        return self / "cache"
