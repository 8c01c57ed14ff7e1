"""Building a space from a world, and opening a saved or imported one."""

import os
from collections.abc import Iterator
from itertools import combinations
from typing import TYPE_CHECKING, Any

from denota.api.space_origin import WorldOrigin, is_shipped
from denota.errors import DenotaError
from denota.files.archive import archive_kind, is_archive
from denota.files.disk import PathName
from denota.space import saved
from denota.space.blocks import CountedBlock
from denota.space.counts import Counts, EmptySpaceError, count_features, side_by_side
from denota.space.settings import VECTOR_FORMATS, Settings
from denota.space.space import Space

if TYPE_CHECKING:
    from denota.api.world import World
    from denota.engine.rules.files import Rules


def load_space(
    path: PathName, world: "World | PathName | None" = None, trust: bool = False
) -> Space:
    """Open a saved space, or vectors in any format that `Space.export` writes.

    Formulas and cells need the space's world; give `world` if it has moved. The space's rule
    files then run in the sandbox, unless you `trust` them.
    """
    if path == "example" and not os.path.exists(path):
        raise DenotaError("example is a world; try: denota space example --recipe best -o my.space")
    if not os.path.isfile(path) or not is_archive(path):
        from denota.space.imports import import_vectors

        return import_vectors(path)
    blocks, about, record = saved.load(path)
    return Space(blocks, about, WorldOrigin(blocks, world, record, path, trust) if record else None)


def holds_vectors(path: PathName) -> bool:
    """Whether a file is surely a space or vectors. One in .txt or .csv may as well be a world."""
    if os.path.isfile(path) and is_archive(path):
        return archive_kind(path) == saved.KIND
    endings = tuple({end for ends in VECTOR_FORMATS.values() for end in ends} - {".txt", ".csv"})
    return os.fspath(path).lower().removesuffix(".gz").endswith(endings)


def build_space(
    world: "World",
    rules: "Rules" = None,
    *,
    recipe: PathName | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    **settings: Any,
) -> Space:
    """Count a world by rule files and `Settings`, or by a recipe, whose settings yours override."""
    from denota.space.recipes import read_recipe

    steps: list[tuple[Rules, Settings, float]]
    about: dict[str, Any] = {}
    if recipe is None:
        steps = [(rules, Settings.of(settings), 1.0)]
    elif rules:
        raise DenotaError("a recipe names its own rule files; give rules or a recipe, not both")
    else:
        plan = read_recipe(recipe)
        size = len(world.facts.entities)
        steps = [(step.rules, step.settings(size, settings), step.share) for step in plan.steps]
        about = {"recipe": plan.name, "recipe_text": plan.text}
    blocks, empty = [], []
    for step in steps:
        try:
            blocks.append(_block(world, *step, workers, scheduler))
        except EmptySpaceError as error:  # a world without relations can still use the rest
            empty.append(error)
    if not blocks:
        if not world.facts.table("types").size:
            empty[0].cause += ". Rows are types, and this world has none: write them as dog.n(fido)"
        raise empty[0]
    if empty:
        about["left_out"] = [error.cause for error in empty]
    return Space(blocks, about, WorldOrigin(blocks, world))


def count_combinations(
    world: "World",
    rules: "Rules",
    min_count: int = 1,
    workers: int | None = None,
    scheduler: str | None = None,
) -> Iterator[tuple[tuple[str, ...], Counts]]:
    """The counts of every combination of some rule files, the smallest first."""
    from denota.engine.rules.files import rule_files

    files = rule_files(rules)
    # Users' files may share a dimension, or call each other. The shipped ones never do.
    separable = {file for file in files if is_shipped(file) and not world.rule_files}
    alone: dict[object, Counts] = {}
    for size in range(1, len(files) + 1):
        for chosen in combinations(files, size):
            parts = [alone[file] for file in chosen if file in alone]
            if len(parts) == size and all(part.rows == parts[0].rows for part in parts):
                counts = side_by_side(parts)
            else:
                counts = count_features(world.features(chosen, workers, scheduler), min_count)
                if size == 1 and chosen[0] in separable and counts.dimensions:
                    alone[chosen[0]] = counts
            yield tuple(file.name for file in chosen), counts


def _block(
    world: "World",
    rules: "Rules",
    settings: Settings,
    share: float,
    workers: int | None,
    scheduler: str | None,
) -> CountedBlock:
    from denota.engine.rules.files import rule_files

    given, notes = rule_files(rules), []
    if not given and not world.rule_files:
        raise DenotaError("a space needs rule files (--rules rel,sit) or a recipe (--recipe best)")
    files = given
    if world.rule_files or not all(map(is_shipped, given)):
        with world.with_rules(given) as extended:  # only Prolog knows what the files include
            files, notes = extended.rule_files, extended.notes
    counts = count_features(world.features(given, workers, scheduler), settings.min_count)
    kept = [{"name": file.name, "text": file.text} for file in files]
    try:
        return CountedBlock.fit(counts, settings, share=share, rules=kept, notes=notes)
    except DenotaError as error:
        error.cause = f"with {', '.join(file.name for file in files)}, {error.cause}"
        raise
