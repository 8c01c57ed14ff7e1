"""A parsed corpus as a world: sentences are situations, and tokens are entities."""

import hashlib
from collections.abc import Iterable

from denota.files.conllu import Sentence
from denota.world.builder import Builder
from denota.world.labels import tidy
from denota.world.words import ATTRIBUTE, NO_SENSE, NOUN


class Treebanks:
    def __init__(self, builder: Builder) -> None:
        self._builder = builder
        self._held: dict[str, dict[str, list[Sentence]]] = {}

    def add(self, sentences: Iterable[Sentence]) -> None:
        for sentence in sentences:
            content = hashlib.sha256(repr(sentence.tokens).encode()).hexdigest()[:12]
            versions = self._held.setdefault(sentence.id or "", {})
            if not (sentence.id and content in versions):
                versions.setdefault(content, []).append(sentence)

    def finish(self) -> None:
        """Name each sentence by its id, or by its content where that is missing or not its own."""
        for given, versions in self._held.items():
            is_unique = given and len(versions) == 1
            for content, copies in versions.items():
                name = given if is_unique else f"{given or 's'}_{content}"
                for copy, sentence in enumerate(copies, 1):
                    self._add(sentence, name if copy == 1 else f"{name}-{copy}")
        self._held.clear()

    def _add(self, sentence: Sentence, situation: str) -> None:
        builder = self._builder
        builder.tally.skipped["empty nodes"] += sentence.empty_nodes
        builder.tally.skipped["enhanced dependencies"] += sentence.enhanced_links
        ids = [f"{situation}_{place}" for place in range(1, len(sentence.tokens) + 1)]
        for entity, token in zip(ids, sentence.tokens, strict=True):
            # The verb `bear` is no animal, so only common nouns take a sense.
            ending = NOUN if token.tag == "NOUN" else NO_SENSE
            builder.add(tidy(token.lemma) + ending, [entity], situation)
            builder.add_name(token.form, entity)
            if token.tag != "_":
                builder.add(token.tag + ATTRIBUTE, [entity], situation)
            if token.head is not None:
                builder.add(token.relation.replace(":", "_"), [ids[token.head], entity], situation)
            elif token.relation == "root":
                builder.add("root", [entity], situation)
