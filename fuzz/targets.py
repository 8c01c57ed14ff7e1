"""What to fuzz: for each grammar and reader, a function of a file and some inputs to start from.

A target may raise DenotaError. Any other exception, a failed assertion included, is a finding.
"""

import gzip
import io
import json
import zipfile
from contextlib import suppress
from functools import cache
from pathlib import Path
from unittest.mock import patch

from denota import DenotaError, load_space, load_world
from denota.english.lexicon_file import read_lexicon
from denota.evaluation.datasets import read_dataset
from denota.files.disk import read_text
from denota.files.resources import DATA
from denota.logic.parse import parse_formula
from denota.logic.show import show
from denota.space.recipes import read_recipe
from denota.teaching.sheet_file import parse_sheet
from denota.teaching.submissions import parse_answers
from denota.text.settings import TextSettings
from denota.text.sources import read_corpus
from denota.world.aliases import read_aliases
from denota.world.prolog_text import prolog_chunks
from denota.world.readers import logical_forms as reader
from denota.world.sources import facts_from_text, read_facts
from denota.world.summary import describe
from denota.world.writers import logical_forms

PLAIN = (
    "unicorn.n(), r(_, _)\nS1 dog.n.01(1), on(1, 2) & 'a b'.n(x) # c\npark: [y], g(1, 'z', 3).\n"
    "age(1) = 7, rank(=-2.5, y)\n"
)
TAGGED = (
    "<situation id=1>\n<entity id=2>\n a.n.01(2)\n jean(s)(2)\n #8|a(2,3)\n</entity>\n</situation>"
)
THING = {"object_id": 1, "names": ["men"], "synsets": ["man.n.01"], "x": 1, "y": 2, "w": 3, "h": 4}
SCENE = {
    "image_id": 7,
    "width": 9,
    "objects": [THING | {"merged_object_ids": [5], "attributes": ["tall"]}, {"id": "b"}],
    "relationships": [{"predicate": "on", "subject": THING, "object_id": "b"}],
}
GQA = {"7": {"objects": {"1": {"name": "a", "relations": [{"name": "on", "object": "1"}]}}}}
TREE = "# sent_id = a\n1 Dogs dog NOUN _ _ 2 nsubj _ _\n2 bark _ VERB _ _ 0 root _ _\n"
TREE = TREE.replace(" ", "\t")
TURTLE = """@prefix : <http://a.org/> . @prefix r: <http://www.w3.org/2000/01/rdf-schema#> .
:C r:subClassOf :D . :t a :C ; r:label "T"@en ; :age 7, 0.5 ; :on [ :x true ], "s" ."""
CLAUSES = "/* c */ :- dynamic u/1.\nman(t). r(t, 'a''b', -1.5, 0'a).\nisa(t, c). p(X) :- q([X]).\n"
ENTITIES = "scene,id,type,age,brown,owner_id\n1,a,dog,7.5,yes,b\n1,b,cat,NA,no,\n"
FORMULAS = [
    "all x.(dog(x) -> exists y.on(x, y))",
    "sign(X), not on(X, 'building'.n), X = 201",
    r"(\x.dog(x))(fido)",
]


def world(path):
    """Whatever is read can be written as logical forms, and as Prolog, that say the same."""
    text = logical_forms(facts := read_facts(path))
    describe(facts)
    try:
        again = logical_forms(facts_from_text(text))
        path.with_name("export.pl").write_text("".join(prolog_chunks(facts)), "utf-8")
        assert read_facts(path.with_name("export.pl")).digest == facts.digest
    except DenotaError as error:
        raise AssertionError(f"the export does not read back: {error}") from None
    assert again == text


def masked(path):
    """The fast path accepts what the grammar does, and gives the same world."""
    digests = []
    for threshold in (0, reader._WORTH_MASKING):
        with patch.object(reader, "_WORTH_MASKING", threshold), suppress(DenotaError):
            digests.append(read_facts(path).digest)
    assert digests == [] or digests == digests[:1] * 2


def formula(path):
    tree = parse_formula(read_text(path))
    for style in ("unicode", "nltk", "prolog"):
        assert parse_formula(show(tree, style)) == tree


@cache
def _example():
    return load_world("example", time_limit=2)


def sheet(path):
    parse_answers(read_text(path), ["1", "2"])
    parse_sheet(read_text(path), path)


def rules(path):
    with _example().with_rules(path) as defined:
        defined.query("p(X)")


def _zipped(text):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(zipfile.ZipInfo("a.txt"), text, zipfile.ZIP_DEFLATED)
    return data.getvalue()


# The name's ending tells the format, where a reader needs that.
TARGETS = {
    "forms": (world, [PLAIN, TAGGED]),
    "masked": (masked, [PLAIN, TAGGED]),
    "packed": (world, [gzip.compress(PLAIN.encode(), mtime=0), _zipped(PLAIN)]),
    "scenes.json": (world, [json.dumps(each) for each in (SCENE, [SCENE, SCENE], GQA)]),
    "triples.csv": (world, ['scene,subject,relation,object\n1,man#2,on,"a, b"\n', "a;b;c\n"]),
    "entities.csv": (world, [ENTITIES, "s,p,o,value\na,isa,b,\na,type,c,\na,age,,7\n"]),
    "graph.ttl": (world, [TURTLE]),
    "facts.pl": (world, [CLAUSES]),
    "model.val": (world, ["j => b\nboy => {b, c}\nr => {(b, c), (c, c)}\nu => {}\nR => {a b}\n"]),
    "treebank.conllu": (world, [TREE]),
    "aliases": (read_aliases, ["[types]\na, 'b' -> c # d\nc => e\n", "alias,label\na,b\n"]),
    "formula": (formula, FORMULAS),
    "query": (lambda path: str(_example().query(read_text(path))), FORMULAS),
    "english": (
        lambda path: str(_example().ask(read_text(path))),
        ["every man who rides a horse is not tall", "which dogs are on the grass?"],
    ),
    "rules.pl": (
        rules,
        ["p(X) :- riding(X, horse), \\+ tall(X).\nfeature(X, f(T)) :- p(X), type(X, T).\n"],
    ),
    "recipe.toml": (read_recipe, [path.read_bytes() for path in (DATA / "recipes").iterdir()]),
    "vectors.txt": (
        lambda path: load_space(path).neighbours("dog"),
        ["2 2\ndog 1 0.5\ncat 2 -1e3\n"],
    ),
    "lexicon": (read_lexicon, ["puppy: noun = dog(X) & small(X)\nrex: name = fido\n"]),
    "exercises": (
        sheet,
        ["world: example\n1. translate: a dog barks\n   key: dog(x)\n   marks: 2\n"],
    ),
    "judgments": (
        read_dataset,
        ["a,b,score\ndog,cat,1.5\nsun,moon,2\n", "word\tcategory\ndog\tanimal\ncar\ttool\n"],
    ),
    "corpus": (lambda path: read_corpus(path, TextSettings()), ["A dog bites. A man.\n", TREE]),
}


def run(target, data, folder):
    """Give a target some bytes as a file. Returns its refusal, or None."""
    path = Path(folder, target)
    path.write_bytes(data)
    try:
        TARGETS[target][0](path)
    except DenotaError as error:
        return str(error)
    return None
