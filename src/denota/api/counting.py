"""Counting a world, or the several worlds of a recipe, into a space."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from denota.api.space_origin import WorldOrigin, is_shipped
from denota.engine.rules.files import RuleFile, Rules, rule_files
from denota.errors import DenotaError
from denota.files.disk import PathName
from denota.space.blocks import CountedBlock
from denota.space.counts import Counts, EmptySpaceError, count_features, side_by_side
from denota.space.settings import THRESHOLDS, Settings
from denota.space.space import Space

if TYPE_CHECKING:
    from denota.api.world import World
    from denota.space.recipes import Step

_NO_TYPES = ". Rows are types, and this world has none: write them as dog.n(fido)"
_WORDNET_ALONE = (
    "this recipe counts WordNet alone; give that as the world: "
    "`wordnet` once downloaded, or its file"
)


class BlockPlan(NamedTuple):
    world: World
    rules: Rules
    settings: Settings
    share: float = 1.0


@dataclass(frozen=True)
class SpaceBuilder:
    world: World
    settings: Mapping[str, Any]
    """Those that the user gave, which override a recipe's."""
    workers: int | None = None
    scheduler: str | None = None
    plans: list[Any] | None = None
    """If this is a list, nothing comes from the cache, and it collects each block's plan."""

    def by_rules(self, rules: Rules) -> Space:
        return self._space([BlockPlan(self.world, rules, Settings.of(self.settings))], {})

    def by_query(
        self, rules: Rules, query: str, rows: str, columns: str, amount: str | None
    ) -> Space:
        files = [*rule_files(rules), RuleFile.counting(query, rows, columns, amount)]
        about = {"query": query, "rows": rows, "columns": columns}
        about |= {"sum": amount} if amount else {}
        return self._space([BlockPlan(self.world, files, Settings.of(self.settings))], about)

    def by_recipe(
        self, name: PathName, rules: Rules, given: Mapping[str, World | PathName] | None
    ) -> Space:
        from denota.space.recipes import read_recipe

        recipe, files = read_recipe(name), rule_files(rules)
        sources = [step.world for step in recipe.steps] + ([None] if files else [])
        plans = []
        for step, world in zip(
            recipe.steps, open_worlds(self.world, sources, given or {}), strict=False
        ):
            settings = step.settings(len(world.facts.entities), self.settings)
            plans.append(BlockPlan(world, step_rules(step), settings, step.share))
        if files:
            first = next((plan.settings for plan in plans if plan.world is self.world), Settings())
            usual = {key: getattr(first, key) for key in THRESHOLDS} | {"weight": "ppmi"}
            plans.append(BlockPlan(self.world, files, Settings.of({**usual, **self.settings})))
        title = " + ".join([recipe.name, *(file.name for file in files)])
        return self._space(plans, {"recipe": title, "recipe_text": recipe.text})

    def _space(self, plans: Sequence[BlockPlan], about: dict[str, Any]) -> Space:
        made, empty = [], []
        for plan in plans:
            try:
                made.append((self._block(plan), plan.world))
            except EmptySpaceError as error:  # a world without relations can still use the rest
                empty.append(error)
        if not made:
            if "query" not in about and not self.world.facts.table("types").size:
                empty[0].cause += _NO_TYPES
            raise empty[0]
        if empty:
            about["left_out"] = [error.cause for error in empty]
        origins = {
            id(world): WorldOrigin([block for block, own in made if own is world], world)
            for _, world in made
        }
        space = Space([block for block, _ in made], about, [origins[id(own)] for _, own in made])
        space.plans = self.plans or []
        return space

    def _block(self, plan: BlockPlan) -> CountedBlock:
        world, rules, settings, share = plan
        counts, header = count_block(
            world, rules, settings, self.workers, self.scheduler, self.plans
        )
        try:
            return CountedBlock.fit(counts, settings, share=share, **header)
        except DenotaError as error:
            names = ", ".join(file["name"] for file in header["rules"])
            error.cause = f"with {names}, {error.cause}"
            raise


def open_worlds(
    main: World, sources: Sequence[str | None], given: Mapping[str, World | PathName]
) -> list[World]:
    """The world of each block of a recipe, each opened once. None stands for `main`.

    `given` replaces a source, which it names in full or by its file's stem.
    """
    from denota.world.readers.wordnet import holds_wordnet

    names = {name: source for source in sources if source for name in (Path(source).stem, source)}
    if unknown := [name for name in given if name not in names]:
        known = ", ".join(sorted({Path(source).stem for source in names.values()})) or "none"
        raise DenotaError(f"the recipe has no world {unknown[0]!r}; it names {known}")
    replacements = {names[name]: world for name, world in given.items()}
    opened: dict[str | None, World] = {None: main}
    if "wordnet" in sources and "wordnet" not in replacements and holds_wordnet(main.facts):
        opened["wordnet"] = main
    elif set(sources) == {"wordnet"} and not given:
        raise DenotaError(_WORDNET_ALONE)
    for source in sources:
        if source and source not in opened:
            try:
                opened[source] = main._another(replacements.get(source, source))
            except DenotaError as error:
                if source not in replacements:
                    error.cause += f". If it is elsewhere, add --world {Path(source).stem}=FILE"
                raise
    return [opened[source] for source in sources]


def step_rules(step: Step) -> tuple[RuleFile, ...]:
    """A recipe's rule files for one block, and the clauses that it writes out."""
    inline = [RuleFile(f"<{step.name}>", step.clauses)] if step.clauses else []
    return rule_files([*step.rules, *inline])


def count_block(
    world: World,
    rules: Rules,
    settings: Settings,
    workers: int | None = None,
    scheduler: str | None = None,
    plans: list[Any] | None = None,
) -> tuple[Counts, dict[str, Any]]:
    """The counts that reach the thresholds, and what their block's header should say of them."""
    given = rule_files(rules)
    if not given and not world.rule_files:
        raise DenotaError("a space needs rule files (--rules rel,sit) or a recipe (--recipe best)")
    features = world.features(given, workers, scheduler, cache=plans is None)
    if plans is not None:
        plans.append(features.plan)
    return count_features(features, settings), {
        "rules": [{"name": file.name, "text": file.text} for file in features.files],
        "nouns": not world.facts.is_graph,
        "notes": list(features.notes),
    }


def count_combinations(
    world: World,
    rules: Rules,
    settings: Settings,
    workers: int | None = None,
    scheduler: str | None = None,
) -> Iterator[tuple[tuple[str, ...], Counts]]:
    """The counts of every combination of some rule files, the smallest first."""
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
                counts = count_features(world.features(chosen, workers, scheduler), settings)
                can_be_joined = counts.dimensions and not counts.of_witnesses  # whose sizes differ
                if size == 1 and chosen[0] in separable and can_be_joined:
                    alone[chosen[0]] = counts
            yield tuple(file.name for file in chosen), counts
