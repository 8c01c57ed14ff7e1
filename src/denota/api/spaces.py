"""Opening a saved or imported space, and what there is to choose from for a new one."""

from __future__ import annotations

import os
import re
from typing import TYPE_CHECKING, Any

from denota.api.saved_origin import SavedOrigin
from denota.engine.rules.files import rule_files, shipped_names
from denota.errors import DenotaError
from denota.files.archive import archive_kind, is_archive
from denota.files.disk import PathName
from denota.files.streams import unpacked_name
from denota.space import saved
from denota.space.settings import MEASURES, VECTOR_FORMATS, WEIGHTS
from denota.space.space import Space

if TYPE_CHECKING:
    from denota.api.world import World

_TITLE = re.compile(r"<module> *(.*)")


def load_space(
    path: PathName,
    world: World | PathName | list[World | PathName] | None = None,
    trust: bool = False,
    *,
    limit: int | None = None,
) -> Space:
    """Open a saved space, or vectors in any format that `Space.export` writes.

    Args:
        path: the file.
        world: the space's world, if it has moved, or a list if several have. Only formulas and
            cells need it.
        trust: let the space's rule files use all of Prolog, and not only the sandbox.
        limit: read only this many rows of a file of vectors.

    >>> denota.load_world("example").space("att,rel").save("pets.space")
    >>> denota.load_space("pets.space").vector("black(X), dog(X)").size
    4
    """
    if path == "example" and not os.path.exists(path):
        raise DenotaError("example is a world; try: denota space example --recipe best -o my.space")
    if not os.path.isfile(path) or not is_archive(path):
        from denota.space.imports import import_vectors

        return import_vectors(path, limit)
    if limit is not None:
        raise DenotaError("a limit is for a file of vectors; a saved space opens whole", path)
    blocks, about, records = saved.load(path)
    given = world if isinstance(world, list) else [] if world is None else [world]
    digests, origins = [record["digest"] for record in records], {}
    for digest in digests:
        own = [block for block, each in zip(blocks, digests, strict=True) if each == digest]
        record = records[digests.index(digest)]
        origins[digest] = SavedOrigin(own, record, path, given, trust, len(own) == len(blocks))
    return Space(blocks, about, [origins[digest] for digest in digests])


def holds_vectors(path: PathName) -> bool:
    """Whether a file is surely a space or vectors. One in .txt or .csv may as well be a world.

    >>> denota.holds_vectors("glove.vec"), denota.holds_vectors("example")
    (True, False)
    """
    if os.path.isfile(path) and is_archive(path):
        return archive_kind(path) == saved.KIND
    endings = tuple({end for ends in VECTOR_FORMATS.values() for end in ends} - {".txt", ".csv"})
    return unpacked_name(path).endswith(endings)


def space_choices() -> dict[str, Any]:
    """The shipped rule files with their titles, the recipes of one world, weights and measures.

    The rule files and recipes that need WordNet as a world are left out.

    >>> denota.space_choices()["rules"]["att"]
    'Attributes'
    """
    from denota.space.recipes import read_recipe, shipped_recipes

    files = rule_files([name for name in shipped_names() if not name.startswith("wordnet")])
    steps = {name: read_recipe(name).steps for name in shipped_recipes()}
    return {
        "rules": {file.name: "".join(_TITLE.findall(file.text)[:1]) for file in files},
        "recipes": [name for name in steps if not any(step.world for step in steps[name])],
        "weights": list(WEIGHTS),
        "measures": list(MEASURES),
    }
