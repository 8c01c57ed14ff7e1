"""Opening an exercise sheet, and writing a world out as a model for one."""

from pathlib import Path

from denota.api.world import World
from denota.errors import DenotaError, LimitError
from denota.files.disk import PathName, read_text
from denota.logic.small_model import SmallModel, stated_model
from denota.teaching.sheet import Sheet
from denota.world.facts import Facts
from denota.world.subworld import restrict

MOST_ENTITIES = 60


def load_sheet(path: PathName, time_limit: float = 10.0) -> Sheet:
    """Read a sheet of exercises, and try its keys.

    Args:
        path: The sheet's file. Its world, rules and lexicon are found beside it.
        time_limit: Seconds for loading a student's rules, and for each query. Rules always run in
            the sandbox.

    >>> with open("sheet.txt", "w") as file:
    ...     print("1. translate: Every dog barks.", file=file)
    >>> denota.load_sheet("sheet.txt").check(1, "all x.(bark(x) -> dog(x))").mistake
    'converse'
    """

    def make_world(facts: Facts, rules: list[str | Path]) -> World:
        return World(facts, rules=rules or None, time_limit=time_limit)

    return Sheet(read_text(path), path, make_world)


def small_model(world: World, situation: str | None = None) -> SmallModel:
    """What a world states, as sets: to print, or to save as LaTeX or SVG.

    Args:
        world: Its facts are shown, and not what its rules derive.
        situation: Show only this one.

    >>> denota.small_model(denota.World.from_text("dog(fido), chase(fido, tom)"))
    domain {fido, tom}; dog = {fido}; chase = {(fido, tom)}
    """
    facts = world.facts
    if situation is not None:
        if (code := facts.situations.find(str(situation))) is None:
            raise DenotaError(f"this world has no situation {situation}")
        facts = restrict(facts, [code])
    if len(facts.entities) > MOST_ENTITIES:
        cause = f"a model of {len(facts.entities):,} entities is too large to write out"
        raise LimitError(f"{cause}; choose a situation with up to {MOST_ENTITIES}")
    return stated_model(facts)
