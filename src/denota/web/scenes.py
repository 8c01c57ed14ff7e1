"""A situation as the page draws it, with the answers that fall in it."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain
from urllib.parse import urlsplit

import numpy as np

from denota import DenotaError, Denotation, World
from denota.web.messages import Json, SceneChoice
from denota.web.photographs import Photographs
from denota.web.questions import Questions, entity_columns
from denota.web.worlds import Worlds
from denota.world.browse import Scene
from denota.world.facts import Facts
from denota.world.subworld import restrict
from denota.world.writers import logical_forms

MOST_ENTITIES = 150
MOST_RELATIONS = 400


class Scenes:
    def __init__(self, worlds: Worlds, questions: Questions, photographs: Photographs) -> None:
        self._worlds, self._questions, self._photographs = worlds, questions, photographs

    def scene(self, choice: SceneChoice) -> Json:
        answers = self._questions.reading(choice.marking).value if choice.marking else None
        first = answers.rows(0, 1) if isinstance(answers, Denotation) else []
        with self._worlds.lent(choice.edits) as world:
            scene = _chosen(world, choice.situation, choice.entities or map(str, chain(*first)))
        marks = _marks(world.facts, scene, answers) if isinstance(answers, Denotation) else {}
        ids = _drawn(scene, [*choice.entities, *marks])
        relations = [relation for relation in scene.relations if ids.issuperset(relation[1:])]
        situations = world.facts.situations
        place = situations.find(scene.id) or 0
        return {
            "id": scene.id,
            "previous": situations[(place - 1) % len(situations)],
            "next": situations[(place + 1) % len(situations)],
            "entities": [
                {"id": entity.id, "types": entity.types, "attributes": entity.attributes}
                for entity in scene.entities
                if entity.id in ids
            ],
            "relations": relations[:MOST_RELATIONS],
            "size": {"entities": len(scene.entities), "relations": len(scene.relations)},
            "marks": [[entity, names] for entity, names in marks.items() if entity in ids],
            "picture": self._picture(scene, ids),
        }

    def source(self, choice: SceneChoice) -> Json:
        """One scene as logical forms, from which to start a small world."""
        with self._worlds.lent(choice.edits) as world:
            scene = _chosen(world, choice.situation, choice.entities)
        code = world.facts.situations.find(scene.id) or 0
        return {"text": logical_forms(restrict(world.facts, [code]))}

    def _picture(self, scene: Scene, ids: set[str]) -> Json | None:
        """Logical forms have no boxes, so an edited scene keeps those that were served."""
        served = self._worlds.served
        if not scene.boxes and scene.id in served.facts.situations:
            scene = served.scene(scene.id)
        url, width, height = scene.image or (None, None, None)
        in_folder = self._photographs.file(scene.id) is not None
        if not (scene.boxes or url or in_folder):
            return None
        return {
            "boxes": [[entity, box] for entity, box in scene.boxes.items() if entity in ids],
            "width": width,
            "height": height,
            "in_folder": in_folder,
            "host": _host(url),
        }


def _host(url: str | None) -> str | None:
    try:
        return urlsplit(url or "").hostname
    except ValueError:
        return None


def _chosen(world: World, situation: str | None, ids: Iterable[str]) -> Scene:
    """An edit may have removed the situation or the entities. The page says so."""
    if situation is not None and situation in world.facts.situations:
        return world.scene(situation)
    if not len(world.facts.situations):
        raise DenotaError("this world has no situation yet")
    entities = world.entities(entity for entity in ids if entity in world.facts.entities)
    held = Counter(situation for entity in entities for situation in entity.situations)
    return world.scene(max(held, key=held.__getitem__) if held else world.facts.situations[0])


def _marks(facts: Facts, scene: Scene, answers: Denotation) -> dict[str, list[str]]:
    """For each entity here, the variables whose value it is in some answer."""
    here = facts.entities.codes([entity.id for entity in scene.entities])
    assert here is not None
    marks: dict[str, list[str]] = {}
    for variable in (answers.variables[place] for place in entity_columns(answers)):
        for entity in facts.entities.take(here[np.isin(here, answers.codes(variable))]):
            marks.setdefault(entity, []).append(variable)
    return marks


def _drawn(scene: Scene, first: list[str]) -> set[str]:
    """Of a scene too large to draw: the entities that matter, then those related to them."""
    wanted, present = set(first), {entity.id for entity in scene.entities}
    near = (end for _, *ends in scene.relations if not wanted.isdisjoint(ends) for end in ends)
    ranked = dict.fromkeys([*first, *near, *(entity.id for entity in scene.entities)])
    return set([entity for entity in ranked if entity in present][:MOST_ENTITIES])
