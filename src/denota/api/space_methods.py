"""The methods of `World` that count it. Asking a world questions imports nothing that they need."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from denota.errors import DenotaError

if TYPE_CHECKING:
    from denota.api.world import World
    from denota.engine.rules.files import Rules
    from denota.files.disk import PathName
    from denota.space.frames import LabelledMatrix
    from denota.space.space import Space

_HOW_TO_COUNT_A_QUERY = (
    "to count a query, give it with a variable for the rows and one for the columns, and no "
    "recipe: --query 'relation(R, X, Y), type(Y, T)' --rows R --columns T"
)


def space(
    self: World,
    rules: Rules = None,
    *,
    recipe: PathName | None = None,
    worlds: Mapping[str, World | PathName] | None = None,
    query: str | None = None,
    rows: str | None = None,
    columns: str | None = None,
    sum: str | None = None,
    min_count: int | None = None,
    min_row_count: int | None = None,
    min_dimension_count: int | None = None,
    top: int | None = None,
    weight: str | None = None,
    smoothing: float | None = None,
    shift: float | None = None,
    normalise: str | None = None,
    dim: int | None = None,
    reduction: str | None = None,
    centre: bool | None = None,
    exponent: float | None = None,
    fit_rows: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    plan: bool = False,
) -> Space:
    """Count the world into word vectors. With no settings, they hold raw counts.

    Args:
        rules: rule files, such as `"att,rel,mine.pl"`. Beside a recipe they are one more block.
        recipe: a shipped recipe's name, or a file. Settings given here override its own.
        worlds: what to use for the other worlds that the recipe names, by those names.
        query: count the distinct answers of this formula. It may use what `rules` define.
        rows: the variable of `query` whose values are the rows.
        columns: the one whose values are the dimensions.
        sum: one whose values are added up, in place of counting the answers.
        min_count: keep rows and dimensions that have this many entities, or witnesses.
        min_row_count: the same for rows alone.
        min_dimension_count: the same for dimensions alone.
        top: keep only this many dimensions, those with the largest sums.
        weight: one of `WEIGHTS`, such as `"share"` or `"ppmi"`.
        smoothing: for PMI, the power to which the dimensions' sums are raised.
        shift: for PMI, the number whose logarithm is subtracted.
        normalise: `"none"`, `"l1"` or `"l2"`, which is the default before a reduction.
        dim: reduce to this many dimensions.
        reduction: `"svd"` (the default), `"nmf"` or `"random"`.
        centre: whether SVD subtracts the mean row.
        exponent: the power of SVD's singular values.
        fit_rows: fit the reduction on this many of the fullest rows, and project the others.
        seed: for whatever is random.
        workers: how many Prolog processes to use. The default is one for each core.
        scheduler: the address of a Dask cluster to use in their place.
        plan: run the rules afresh, not from the cache, and keep how they ran in `Space.plans`.

    >>> world = denota.load_world("example")
    >>> world.space("att,rel", weight="ppmi", dim=30).neighbours("dog", 1)[0].word
    'cat'
    >>> riding = world.space(query="relation(R, X, Y), type(Y, T)", rows="R", columns="T")
    >>> riding.salient("riding", 1)[0].dimension
    'horse'
    """
    from denota.api.counting import SpaceBuilder
    from denota.space.settings import settings_among

    if worlds and recipe is None:
        raise DenotaError("other worlds go with a recipe that names them")
    builder = SpaceBuilder(self, settings_among(locals()), workers, scheduler, [] if plan else None)
    if (query, rows, columns, sum) != (None,) * 4:
        if not (query and rows and columns) or recipe is not None:
            raise DenotaError(_HOW_TO_COUNT_A_QUERY)
        return builder.by_query(rules, query, rows, columns, sum)
    return builder.by_rules(rules) if recipe is None else builder.by_recipe(recipe, rules, worlds)


def entity_matrix(self: World, rules: Rules = None) -> LabelledMatrix:
    """Which dimensions are true of which entities: what a space sums into its rows.

    Args:
        rules: rule files that define `feature/2` or `situation_feature/2`.

    >>> frame = denota.load_world("example").entity_matrix("att").to_frame()
    >>> frame.filter("att(black)", "att(small)")["entity"].to_list()
    ['3702']
    """
    from denota.space import entities
    from denota.space.frames import LabelledMatrix

    matrix, dimensions = entities.entity_matrix(self.features(rules))
    if not dimensions:
        raise DenotaError("no feature is true of any entity: name rule files, such as att or rel")
    return LabelledMatrix(matrix, list(self.facts.entities), dimensions, "entity")
