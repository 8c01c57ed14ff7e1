"""Opening an exercise sheet."""

from pathlib import Path

from denota.api.world import World
from denota.files.disk import PathName, read_text
from denota.teaching.marking import Sheet
from denota.world.facts import Facts


def load_sheet(path: PathName, time_limit: float = 10.0) -> Sheet:
    """Read a sheet and try its keys. Rules always run in the sandbox, `time_limit` seconds each."""

    def make_world(facts: Facts, rules: list[str | Path]) -> World:
        return World(facts, rules=rules or None, time_limit=time_limit)

    return Sheet(read_text(path), path, make_world)
