"""A situation as the page draws it, with the answers that fall in it."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

import denota
from denota import DenotaError, Denotation, Scene, World
from denota.web.messages import Json, SceneChoice
from denota.web.questions import Questions, describe_entity, entity_columns
from denota.web.worlds import Worlds

MOST_ENTITIES = 150
MOST_RELATIONS = 400


class Scenes:
    def __init__(self, worlds: Worlds, questions: Questions) -> None:
        self._worlds, self._questions = worlds, questions

    def scene(self, choice: SceneChoice) -> Json:
        world, answers = self._worlds.bare(choice.edits), self._answers(choice)
        scene = world.scene(self._situation(choice))
        marks = _marks(world, scene, answers) if answers else {}
        drawn = describe_scene(scene, [*choice.entities, *marks])
        ids = {entity["id"] for entity in drawn["entities"]}
        situations = world.facts.situations
        place = situations.find(scene.id) or 0
        return drawn | {
            "previous": situations[(place - 1) % len(situations)],
            "next": situations[(place + 1) % len(situations)],
            "marks": [[entity, names] for entity, names in marks.items() if entity in ids],
            "picture": self._picture(scene, ids),
        }

    def source(self, choice: SceneChoice) -> Json:
        """One scene as logical forms, from which to start a small world."""
        return {"text": self._worlds.bare(choice.edits).to_text(self._situation(choice))}

    def _answers(self, choice: SceneChoice) -> Denotation | None:
        value = self._questions.reading(choice.marking).value if choice.marking else None
        return value if isinstance(value, Denotation) else None

    def _situation(self, choice: SceneChoice) -> str:
        """An edit may have removed the situation that was asked for. The page says so."""
        world = self._worlds.bare(choice.edits)
        situations = world.facts.situations
        if choice.situation is not None and choice.situation in situations:
            return choice.situation
        if not len(situations):
            raise DenotaError("this world has no situation yet")
        ids = choice.entities
        if not ids and (answers := self._answers(choice)):
            ids = tuple(map(str, answers.rows(0, 1)[0]))
        entities = world.entities(entity for entity in ids if entity in world.facts.entities)
        held = Counter(situation for entity in entities for situation in entity.situations)
        cited = [situation for situation in choice.cited if situation in situations]
        # Of two scenes that are cited as often, the one that the proof names first.
        candidates = entities[0].situations if entities else cited
        candidates = [*(one for one in cited if one in candidates), *candidates] or [situations[0]]
        return max(candidates, key=lambda one: (cited.count(one), held[one]))

    def _picture(self, scene: Scene, ids: set[str]) -> Json:
        """Logical forms have no boxes, so an edited scene keeps those that were served."""
        served = self._worlds.served
        if not scene.boxes and scene.id in served.facts.situations:
            scene = served.scene(scene.id)
        url, width, height = scene.image or (None, None, None)
        boxes = [[entity, box] for entity, box in scene.boxes.items() if entity in ids]
        return {"boxes": boxes, "width": width, "height": height, "url": url}


def describe_scene(scene: Scene, first: Sequence[str] = ()) -> Json:
    """Of a scene too large to draw: the `first` entities, then those related to them."""
    wanted, present = set(first), {entity.id for entity in scene.entities}
    near = (end for _, *ends in scene.relations if not wanted.isdisjoint(ends) for end in ends)
    ranked = dict.fromkeys([*first, *near, *(entity.id for entity in scene.entities)])
    ids = set([entity for entity in ranked if entity in present][:MOST_ENTITIES])
    relations = [relation for relation in scene.relations if ids.issuperset(relation[1:])]
    drawn = {entity.id: describe_entity(entity) for entity in scene.entities if entity.id in ids}
    for label, bearer, *rest in scene.values:
        if bearer in drawn:
            drawn[str(bearer)]["attributes"].append(" ".join(map(str, [label, *rest])))
    return {
        "id": scene.id,
        "entities": list(drawn.values()),
        "relations": relations[:MOST_RELATIONS],
        "size": {"entities": len(scene.entities), "relations": len(scene.relations)},
    }


def describe_model(found: "denota.Feedback | denota.Inference") -> Json | None:
    """A countermodel: as scenes, as sets, and as text for the editor."""
    if (model := found.countermodel) is None:
        return None
    scenes = [describe_scene(model.scene(situation)) for situation in model.facts.situations]
    return {"scenes": scenes, "sets": str(found.model or ""), "text": model.to_text()}


def _marks(world: World, scene: Scene, answers: Denotation) -> dict[str, list[str]]:
    """For each entity here, the variables whose value it is in some answer."""
    names = world.facts.entities
    here = names.codes([entity.id for entity in scene.entities])
    assert here is not None
    marks: dict[str, list[str]] = {}
    for variable in (answers.variables[place] for place in entity_columns(answers)):
        for entity in names.take(here[np.isin(here, answers.codes(variable))]):
            marks.setdefault(entity, []).append(variable)
    return marks
