"""Spaces built for the page, and the way from a similarity down to its entities."""

import re
from collections.abc import Sequence

from denota import DenotaError, Explanation, Space, World
from denota.api.maps import word_map
from denota.api.space_origin import WorldOrigin
from denota.engine.rules.files import rule_files, shipped_names
from denota.space.features import Features
from denota.space.matrices import Indices
from denota.space.origin import Proof, Rules
from denota.space.recipes import shipped_recipes
from denota.space.settings import MEASURES, WEIGHTS
from denota.web.messages import Cell, Chart, Comparison, Design, Edits, Json, Message, SpaceWord
from denota.web.paging import page_of
from denota.web.proofs import describe_proof
from denota.web.recent import Recent
from denota.web.worlds import Worlds

_LISTED = 30
_ENTITIES_ON_A_PAGE = 8
_TIME_LIMITS_FOR_A_SPACE = 10
_TITLE = re.compile(r"<module> *(.*)")


class _LentOrigin(WorldOrigin):
    """Borrows a world for each use of Prolog, so that one runaway formula blocks no other."""

    def __init__(self, world: World, worlds: Worlds, edits: Edits) -> None:
        super().__init__([], world)
        self._worlds, self._edits = worlds, edits
        self._derived: Recent[Features] = Recent(8)

    def denotation(self, formula: str) -> tuple[Indices, list[str]]:
        with self._worlds.lent(self._edits) as world:
            return WorldOrigin([], world).denotation(formula)

    def features(self, rules: Rules) -> Features:
        def derive() -> Features:
            with self._worlds.lent(self._edits, _TIME_LIMITS_FOR_A_SPACE) as world:
                return WorldOrigin([], world).features(rules)

        return self._derived.get(tuple(rule["name"] for rule in rules), derive)

    def why(self, rules: Rules, entity: str, dimension: str) -> Proof:
        with self._worlds.lent(self._edits) as world:
            return WorldOrigin([], world).why(rules, entity, dimension)


class Spaces:
    def __init__(self, worlds: Worlds) -> None:
        self._worlds = worlds
        self._recipes = shipped_recipes()
        self._spaces: Recent[Space] = Recent(2)

    def choices(self, _: Message) -> Json:
        files = rule_files(shipped_names())
        rules = [[file.name, "".join(_TITLE.findall(file.text)[:1])] for file in files]
        return {"rules": rules, "recipes": self._recipes, "weights": WEIGHTS, "measures": MEASURES}

    def describe(self, design: Design) -> Json:
        space = self._space(design)
        rows, dimensions = space.shape
        word = "dog"
        if word not in space.rows:
            word = word_map(space, count=1, layout="pca").points[0].word
        sizes = {"rows": rows, "dimensions": dimensions, "total": space.total}
        return {**sizes, "notes": space.notes, "word": word}

    def neighbours(self, asked: SpaceWord) -> Json:
        space = self._space(asked.design)
        vector = space.vector(asked.word)
        found = space.neighbours(vector, _LISTED, asked.measure)
        listed = [{"word": word, "value": value} for word, value in found]
        return {"neighbours": listed, "notes": vector.notes}

    def dimensions(self, asked: Comparison) -> Json:
        """One word's strongest dimensions, or those that carry two words' cosine."""
        space = self._space(asked.design)
        if asked.other is None:
            return {"parts": list(map(_part, space.salient(asked.word, _LISTED)))}
        found = space.explain(asked.word, asked.other, _LISTED)
        parts = list(map(_part, found.parts))
        return {"parts": parts, "similarity": found.similarity, "rest": found.rest}

    def chart(self, asked: Chart) -> Json:
        space = self._space(asked.design)
        return word_map(space, around=asked.around, count=_LISTED, layout=asked.layout).to_json()

    def cell(self, asked: Cell) -> Json:
        space = self._space(asked.design)
        needed = min((asked.page + 1) * _ENTITIES_ON_A_PAGE, 2**30)
        cell = space.explain_cell(asked.word, asked.dimension, needed)
        span, page = page_of(cell.count, asked.page, _ENTITIES_ON_A_PAGE)
        entities, proof = cell.entities[span], cell.proof
        entity = asked.entity if asked.entity in entities else next(iter(entities), None)
        if entity is not None and entity != cell.entities[0] and space.origin:
            block = next(block for block in space.blocks if cell.dimension in block.dimensions)
            proof = space.origin.why(block.header["rules"], entity, cell.dimension)
        described = describe_proof(proof) if isinstance(proof, Explanation) else None
        return {"entities": entities, "entity": entity, "proof": described, "page": page}

    def _space(self, design: Design) -> Space:
        return self._spaces.get(design, lambda: self._build(design))

    def _build(self, design: Design) -> Space:
        # The API would take any other name for a path.
        _refuse_unless_shipped("rule file", design.rules, shipped_names())
        if design.recipe is not None:
            _refuse_unless_shipped("recipe", [design.recipe], self._recipes)
        # A shipped file that is open in the editor counts as it stands there.
        rules = [name for name in design.rules if name not in self._worlds.rule_texts]
        settings = {"weight": design.weight, "min_count": design.min_count, "dim": design.dim}
        with self._worlds.lent(design.edits, _TIME_LIMITS_FOR_A_SPACE) as world:
            if not (rules or design.recipe or world.rule_files):
                raise DenotaError("tick a rule file, or define feature/2 in the editor's rules")
            space = world.space(rules, recipe=design.recipe, **settings)
        space.origin = _LentOrigin(world, self._worlds, design.edits)
        return space


def _part(cell: Sequence[object]) -> Json:
    dimension, value, *counts = cell
    return {"dimension": dimension, "value": value, "counts": counts}


def _refuse_unless_shipped(kind: str, names: Sequence[str], shipped: list[str]) -> None:
    for name in names:
        if name not in shipped:
            raise DenotaError(f"there is no shipped {kind} {name!r}; choose {', '.join(shipped)}")
