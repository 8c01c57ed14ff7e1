import itertools
import json

import polars as pl
import pytest

from denota import DenotaError
from denota.world.facts import Image
from denota.world.labels import tidy
from denota.world.sources import read_facts
from world_sets import rows, stated

BOX = {"x": 1, "y": 2, "w": 3, "h": 4}
MAN = {"object_id": 1, "names": ["men"], **BOX}
HORSE = {"object_id": 2, "name": "Horse", **BOX}
RIDING = {"predicate": "RIDING ", "subject_id": 1, "object_id": 2}
IMAGE = {
    "image_id": 7,
    "objects": [MAN | {"attributes": ["tall"]}, HORSE],
    "relationships": [RIDING],
}
NESTED = {"predicate": "riding", "subject": MAN, "object": HORSE}
LOADER_ROW = IMAGE | {
    "image": {"path": "7.jpg"},
    "url": None,
    "objects": [
        MAN | {"attributes": ["tall"], "name": None},
        HORSE | {"attributes": None, "names": None},
    ],
}

LAYOUTS = {
    "scene graphs": [[IMAGE]],
    "a bare image": [IMAGE],
    "JSON Lines": [
        "\ufeff" + json.dumps(IMAGE) + "\r\n\r\n" + json.dumps({"image_id": 7, "objects": []})
    ],
    "loader rows": [json.dumps(LOADER_ROW) + "\n"],
    "server rows": [{"features": [], "rows": [{"row_idx": 0, "row": LOADER_ROW}]}],
    "v1.0": [
        [
            {
                "id": 7,
                "attributes": [{"id": 1, "object_names": ["men"], "attributes": ["tall"], **BOX}],
            }
        ],
        [
            {
                "id": 7,
                "relationships": [
                    {
                        "id": 9,
                        "predicate": "riding",
                        "subject": {"id": 1, "name": "men"},
                        "object": {"id": 2, "name": "horse", **BOX},
                    }
                ],
            }
        ],
    ],
    "v1.2": [
        [{"image_id": 7, "objects": [MAN]}],
        [{"image_id": 7, "attributes": [MAN | {"attributes": ["tall"]}]}],
        [{"image_id": 7, "relationships": [NESTED]}],
    ],
    "v1.4 with v1.2 attributes": [
        [{"image_id": 7, "objects": [MAN | {"merged_object_ids": [50]}]}],
        [{"image_id": 7, "attributes": [MAN | {"object_id": 50, "x": 0, "attributes": ["tall"]}]}],
        [{"image_id": 7, "relationships": [NESTED]}],
    ],
    "GQA": [
        {
            "7": {
                "objects": {
                    "1": {
                        "name": "men",
                        "attributes": ["tall"],
                        "relations": [{"name": "riding", "object": "2"}],
                        **BOX,
                    },
                    "2": {"name": "horse", **BOX},
                }
            }
        }
    ],
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_world_in_any_order(write, layout):
    paths = [write(f"{n}.json", content) for n, content in enumerate(LAYOUTS[layout])]
    for order in itertools.permutations(paths):
        facts = read_facts(order)
        assert stated(facts) == {("tall", "1", "7"), ("riding", "1", "2", "7")}
        assert rows(facts, "synsets") == {("man.n.01", "1"), ("horse.n.01", "2")}
        assert rows(facts, "names") == {("men", "1"), ("horse", "2")}
        assert rows(facts, "boxes") == {("1", "7", 1, 2, 3, 4), ("2", "7", 1, 2, 3, 4)}
        assert facts.digest == read_facts(write("plain", [IMAGE])).digest


def test_rows_saved_as_parquet(read, tmp_path):
    pl.read_json(json.dumps([LOADER_ROW]).encode()).write_parquet(tmp_path / "rows.parquet")
    assert read_facts(tmp_path / "rows.parquet").digest == read("a.json", IMAGE).digest
    with pytest.raises(DenotaError, match="cannot be read"):
        read("cut.parquet", (tmp_path / "rows.parquet").read_bytes()[:-9])


def test_a_synset_in_any_file_wins_over_the_name(write):
    sensed = {"image_id": 7, "objects": [{"object_id": 1, "synsets": ["guy.n.01", "zzz.n.01"]}]}
    facts = read_facts([write("a.json", IMAGE), write("b.json", sensed)])
    assert rows(facts, "types") == {("guy", "1"), ("zzz", "1"), ("horse", "2")}
    assert facts.summary["kept"]["synsets that WordNet's nouns lack"] == 1


def test_image_data_adds_addresses_but_no_situations(write):
    data = [{"image_id": n, "url": f"{n}.jpg", "width": 640, "height": 480} for n in (7, 8)]
    facts = read_facts([write("image_data.json", data), write("a.json", IMAGE)])
    assert list(facts.situations) == ["7"]
    assert facts.image("7") == Image("7.jpg", 640, 480)


def test_ids_local_to_an_image_are_made_unique(write):
    other = IMAGE | {
        "image_id": "b",
        "objects": [{"id": 1, "name": "girl"}, {"id": 2, "name": "pony"}, {"id": 3, "name": "hay"}],
    }
    facts = read_facts([write("a.json", IMAGE), write("b.json", other)])
    assert rows(facts, "types") == {
        ("man", "7_1"),
        ("horse", "7_2"),
        ("girl", "b_1"),
        ("pony", "b_2"),
        ("hay", "3"),
    }
    assert rows(facts, "stated2") == {("riding", "7_1", "7_2", "7"), ("riding", "b_1", "b_2", "b")}


def test_images_without_ids_stay_apart(read):
    images = [{"objects": [MAN]}, {"objects": [MAN, HORSE]}]
    facts = read("a.json", images)
    assert (len(facts.situations), len(facts.entities)) == (2, 3)
    assert read("b.json", images[::-1]).digest == facts.digest


def test_merges_are_followed_through_chains_and_circles(read):
    def merged(id, *former):
        return {"object_id": id, "merged_object_ids": former, "attributes": [f"was {id}"]}

    objects = [merged(3, 2), merged(2, 1), merged(1), merged(5, 4), merged(4, 5), merged(6, 6)]
    facts = read("a.json", {"image_id": 7, "objects": objects})
    assert {row[:2] for row in stated(facts)} == {
        ("was_1", "3"), ("was_2", "3"), ("was_3", "3"), ("was_4", "4"),
        ("was_5", "4"), ("was_6", "6")
    }  # fmt: skip


def test_damage_is_skipped_part_by_part_and_counted(read):
    image = {
        "image_id": 7,
        "width": "n/a",
        "objects": [
            MAN | {"attributes": [" ", "tall"], "synsets": ["n0123"]},
            HORSE,
            {"name": "lost"},
            {"object_id": 3, "names": 4},
        ],
        "relationships": [
            RIDING,
            RIDING | {"object_id": 99},
            RIDING | {"object_id": 1},
            RIDING | {"predicate": ""},
            {"predicate": "on", "subject_id": 1},
            "?",
        ],
    }
    facts = read("a.json", [image, None, {"objects": [HORSE]}, {"image_id": 8}])
    assert stated(facts) == {
        ("tall", "1", "7"),
        ("riding", "1", "2", "7"),
        ("riding", "1", "1", "7"),
    }
    assert facts.summary["kept"]["relations of an entity to itself"] == 1
    assert facts.summary["skipped"] == {
        "damaged objects (a bad `names`)": 1,
        "damaged records": 1,
        "damaged relationships": 1,
        "empty labels": 2,
        "objects with no id": 1,
        "records that lack the image id that others have": 1,
        "records with no objects, attributes or relationships": 1,
        "relations that lack an end": 1,
        "relations to an id that the image lacks": 1,
        "synsets not of the form dog.n.01": 1,
    }


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('[\n{"image_id": 7,\n "objects": [}]', r"a.json:3: this is not valid JSON.*\n.*\n {17}\^"),
        (json.dumps(IMAGE) + '\n{"image_id": 8, "obj', "a.json:2: this JSON is cut short"),
        ([{"id": 1, "regions": []}], "JSON is valid, but"),
        ("3", "JSON is valid, but"),
        ([{"image_id": 1, "objects": ["sky"]}], "JSON is valid, but"),
        ("[" * 100_000, "nested too deeply"),
        (json.dumps(IMAGE).encode("utf-16"), "not UTF-8"),
        (json.dumps(IMAGE).replace("tall", "é").encode("latin-1"), "not UTF-8"),
    ],
    ids=range(8),
)
def test_refusals(read, content, message):
    with pytest.raises(DenotaError, match=message):
        read("a.json", content)


def test_truncated_json_is_never_a_smaller_world(read):
    whole = json.dumps([IMAGE, IMAGE | {"image_id": 8}], indent=1)
    for length in range(0, len(whole), 7):
        with pytest.raises(DenotaError):
            read("a.json", whole[:length])


def test_real_scene_graphs_agree_with_plain_json(real_data):
    path = real_data / "vg" / "scene_graphs.json"
    expected, synsets = set(), set()
    for image in json.loads(path.read_bytes()):
        where = str(image["image_id"])
        for thing in image["objects"]:
            id = str(thing["object_id"])
            expected |= {(tidy(word), id, where) for word in thing.get("attributes", ())}
            synsets |= {(synset, id) for synset in thing["synsets"]}
        for link in image["relationships"]:
            expected.add(
                (tidy(link["predicate"]), str(link["subject_id"]), str(link["object_id"]), where)
            )
    facts = read_facts([path, real_data / "vg" / "image_data.json"])
    assert stated(facts) == expected
    assert synsets <= rows(facts, "synsets")
    assert facts.image("2410077").width == 500


def test_todays_real_mix(real_data):
    names = ["v1.4/objects.json", "v1.4/relationships.json", "v1.2/attributes.json"]
    facts = read_facts([real_data / "vg" / name for name in names])
    assert "5048" not in facts.entities  # the sneakers of v1.2 are the shoes of v1.4
    assert {("grey", "1058525", "1"), ("wears", "1058529", "1058525", "1")} <= stated(facts)
    assert facts.summary["skipped"] == {"records that lack the image id that others have": 1}


@pytest.mark.parametrize(("pattern", "images"), [("v1.0/*", 5), ("v1.2/*", 5), ("gqa*", 4)])
def test_other_real_layouts_lose_nothing(real_data, pattern, images):
    facts = read_facts(list((real_data / "vg").glob(pattern)))
    assert (len(facts.situations), facts.summary["skipped"]) == (images, {})
    assert {entity for _, entity in rows(facts, "types")} == set(facts.entities)


def test_attributes_as_visual_genomes_own_driver_writes_them(read):
    wrapped = {"attribute_id": 0, "attribute": {"object_id": 5, "attributes": ["red"]}}
    image = {
        "image_id": 1,
        "objects": [{"object_id": 5, "names": ["car"]}],
        "attributes": [wrapped],
    }
    facts = read("scene_graphs.json", [image])
    assert (stated(facts), facts.summary["skipped"]) == ({("red", "5", "1")}, {})


@pytest.mark.parametrize(
    "content",
    [
        [["dog", "on", "mat"]],
        [{"head": "dog", "relation": "on", "tail": "mat"}],
        {"nodes": [{"id": 1}], "links": [{"source": 1, "target": 1}]},
        {"objects": [{"shape": "cube"}]},
        {"objects": [{"id": 1, "name": "dog"}], "relations": [[1, "on", 1]]},
    ],
)
def test_another_layout_is_not_called_damaged(read, content):
    with pytest.raises(DenotaError, match=r"JSON is valid.*triples.*data frames") as caught:
        read("a.json", content)
    assert "damaged" not in caught.value.cause
