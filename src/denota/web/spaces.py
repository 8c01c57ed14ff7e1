"""Spaces built for the page, and the way from a similarity down to its entities."""

import re
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Any

import msgspec

import denota
from denota import DenotaError, Explanation, RuleFile, Table
from denota.web import downloads
from denota.web.contents import Contents
from denota.web.messages import Cell, Chart, Comparison, Design, Edits, Json, Message, SpaceWord
from denota.web.paging import page_of
from denota.web.proofs import describe_proof
from denota.web.recent import Recent
from denota.web.worlds import Worlds

_LISTED = 30
_ALL = 2**30
_ENTITIES_ON_A_PAGE = 8
# Quoted text is matched too, so that a % inside it is kept.
_COMMENT = re.compile(r"""(0'.|'(?:\\.|[^'])*'|"(?:\\.|[^"])*")| *%[^\n]*| */\*.*?\*/""", re.S)
_HOOK = re.compile(r"\b(?:feature|situation_feature|target|occurrence)\(")


class Spaces:
    def __init__(self, contents: Contents, worlds: Worlds) -> None:
        self._contents, self._worlds = contents, worlds
        self._spaces: Recent[denota.Space] = Recent(2)

    @cached_property
    def _shipped(self) -> Json:
        return denota.space_choices()

    def choices(self, _: Message) -> Json:
        return self._shipped

    def describe(self, design: Design) -> Json:
        space = self._space(design)
        word = "dog"
        if word not in space.rows:
            word = denota.word_map(space, count=1, layout="pca").points[0].word
        blocks = [[rule["name"] for rule in block.header["rules"]] for block in space.blocks]
        sizes = dict(zip(("rows", "dimensions"), space.shape, strict=True))
        about = {"total": space.total, "blocks": blocks, "command": self._command(design)}
        return {**sizes, **about, "notes": space.notes, "word": word}

    def neighbours(self, asked: SpaceWord) -> Json:
        space = self._space(asked.design)
        vector = space.vector(asked.word)
        found = space.neighbours(vector, _LISTED, asked.measure)
        listed = [{"word": word, "value": value} for word, value in found]
        return {"neighbours": listed, "notes": vector.notes}

    def neighbour_table(self, asked: SpaceWord) -> Json:
        found = self._space(asked.design).neighbours(asked.word, _ALL, asked.measure)
        return downloads.as_csv(Table(["word", asked.measure], found))

    def dimensions(self, asked: Comparison) -> Json:
        """One word's strongest dimensions, or those that carry two words' cosine."""
        rows, similarity = self._dimensions(asked)
        span, page = page_of(len(rows), asked.page, _LISTED)
        parts = [
            {"rank": rank, "dimension": dimension, "value": value, "counts": counts}
            for rank, dimension, value, *counts in rows[span]
        ]
        largest = max((abs(row[2]) for row in rows), default=0)
        return {"parts": parts, "largest": largest, "similarity": similarity, "page": page}

    def dimension_table(self, asked: Comparison) -> Json:
        figures = ["contribution", asked.word, asked.other] if asked.other else ["weight", "count"]
        return downloads.as_csv(Table(["rank", "dimension", *figures], self._dimensions(asked)[0]))

    def chart(self, asked: Chart) -> Json:
        return denota.word_map(
            self._space(asked.design),
            around=asked.around,
            count=_LISTED,
            layout=asked.layout,
            measure=asked.measure,
        ).to_json()

    def cell(self, asked: Cell) -> Json:
        space = self._space(asked.design)

        def entities_from(start: int, count: int) -> "denota.CellExplanation":
            return space.explain_cell(asked.word, asked.dimension, count, start)

        cell = entities_from(0, _ENTITIES_ON_A_PAGE)
        span, page = page_of(cell.count, asked.page, _ENTITIES_ON_A_PAGE)
        if span.start:
            cell = entities_from(span.start, _ENTITIES_ON_A_PAGE)
        entities, proof = cell.entities, cell.proof
        entity = asked.entity if asked.entity in entities else next(iter(entities), None)
        if entity is not None and entity != entities[0]:
            proof = entities_from(span.start + entities.index(entity), 1).proof
        described = describe_proof(proof) if isinstance(proof, Explanation) else None
        listed = {"entities": entities, "entity": entity, "kind": cell.kind}
        return {**listed, "proof": described, "page": page}

    def _dimensions(self, asked: Comparison) -> tuple[list[tuple[Any, ...]], float | None]:
        space, part = self._space(asked.design), asked.containing.strip().lower()
        found = space.explain(asked.word, asked.other, _ALL) if asked.other else None
        cells = found.parts if found else space.salient(asked.word, _ALL)
        rows = [(rank, *cell) for rank, cell in enumerate(cells, 1) if part in str(cell[0]).lower()]
        return rows, found.similarity if found else None

    def _space(self, design: Design) -> "denota.Space":
        """Comments change no space, so they are not part of its key."""
        world, files = self._worlds.bare(design.edits), self._files(design)
        meanings = tuple((file.name, _without_comments(file.text)) for file in files)
        key = world.facts.digest, meanings, msgspec.structs.replace(design, edits=Edits())
        return self._spaces.get(key, lambda: self._build(design))

    def _files(self, design: Design) -> list[RuleFile]:
        """The editor's files that bear on a design. A shipped one does so only if it is ticked."""
        shipped = self._shipped["rules"]
        files = self._worlds.rule_files(design.edits)
        files = [file for file in files if file.name in design.rules or file.name not in shipped]
        return [file for file in files if _without_comments(file.text)]

    def _build(self, design: Design) -> "denota.Space":
        # The API would take any other name for a path.
        _refuse_unless_shipped("rule file", design.rules, self._shipped["rules"])
        world, files = self._worlds.bare(design.edits), self._files(design)
        has_features = any(_HOOK.search(_without_comments(file.text)) for file in files)
        if design.recipe is not None:
            _refuse_unless_shipped("recipe", [design.recipe], self._shipped["recipes"])
            if has_features:  # as a block of their own
                return world.space(files, recipe=design.recipe)
            return world.with_rules(files).space(recipe=design.recipe)
        if not (design.rules or has_features):
            raise DenotaError("tick a rule file, or define feature/2 in the editor's rules")
        unedited = [name for name in design.rules if all(name != file.name for file in files)]
        return world.space(
            [*unedited, *files], weight=design.weight, min_count=design.min_count, dim=design.dim
        )

    def _command(self, design: Design) -> str:
        names = dict.fromkeys([*design.rules, *(file.name for file in self._files(design))])
        return downloads.command(
            "space",
            downloads.world_argument(self._contents, design.edits),
            recipe=design.recipe,
            rules=downloads.rules_option(names),
            weight=design.weight,
            min_count=design.min_count,
            dim=design.dim,
            output="my.space",
        )


def _without_comments(rules: str) -> str:
    """Each clause stays on its line, since proofs cite it."""
    return _COMMENT.sub(lambda found: found[1] or "\n" * found[0].count("\n"), rules).rstrip()


def _refuse_unless_shipped(kind: str, names: Sequence[str], shipped: Collection[str]) -> None:
    for name in names:
        if name not in shipped:
            raise DenotaError(f"there is no shipped {kind} {name!r}; choose {', '.join(shipped)}")
