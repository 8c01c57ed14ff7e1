"""The public data sets that have names: what each is, where it is published, and its checksum."""

from typing import Literal, NamedTuple

from denota.errors import DenotaError

Kind = Literal["world", "judgments", "text"]


class File(NamedTuple):
    """A file's name, its checksum if known, and where to try: a folder, or a zip that holds it."""

    name: str
    sha256: str | None
    places: tuple[str, ...]


class DataSet(NamedTuple):
    kind: Kind
    description: str
    files: list[File]


_GITHUB = "https://raw.githubusercontent.com"
_EVA = f"{_GITHUB}/minimalparts/EVA/40fd6085053c5b29dc8e05579bd990c55b606df6/tests"
_VECTO = f"{_GITHUB}/vecto-ai/word-benchmarks/9b61d0e067e2e68af22160d09450f82d9544cd70"
_SPLITS = f"{_GITHUB}/lizaku/dsm-from-vg/adac805e87b019f39cdb0e767cc7ecec846f296b/wikipedia_splits"
_GENOME = "https://homes.cs.washington.edu/~ranjay/visualgenome/data/dataset"
_MEN = "https://staff.fnwi.uva.nl/e.bruni/resources/MEN.zip"
_SMALLEST_SPLIT = File(
    "corpus_500000.txt",
    "df605b16e290ab0d9096b6a6a86f32857210be47373840bf3df7ea82c1fca1ab",
    (_SPLITS,),
)
_LARGER_SPLITS = [
    File(f"corpus_{words}.txt", None, (_SPLITS,))
    for words in (1_250_000, 3_750_000, 7_500_000, 10_000_000)
]


def _one_file(kind: Kind, description: str, name: str, sha256: str | None, *places: str) -> DataSet:
    return DataSet(kind, description, [File(name, sha256, places)])


DATA_SETS = {
    "visual-genome": DataSet(
        "world",
        "Visual Genome's scene graphs (Krishna et al. 2017, CC BY 4.0)",
        [
            File("objects.json.zip", None, (_GENOME,)),
            File(
                "attributes.json.zip",
                "7f71c80fb5396c67a3022e0748de16a3253b7fe5759e151215e0f1a3de3f38c7",
                (_GENOME,),
            ),
            File(
                "relationships.json.zip",
                "e648867b8087e4aeb10019a959f914e2580909f1c3e50a21b25de8741679182f",
                (_GENOME,),
            ),
        ],
    ),
    "logical-forms": _one_file(
        "world",
        "Visual Genome as Kuzmenko & Herbelot's (2019) logical forms",
        "ideallanguage.txt",
        None,
        "http://aurelieherbelot.net/resources/data/ideallanguage.zip",
    ),
    "gqa": _one_file(
        "world",
        "GQA's scene graphs (Hudson & Manning 2019)",
        "sceneGraphs.zip",
        "59f6a3f6ac5227bac6cc615508e542dd546e309c7dbbdb666de05e42d7c51989",
        "https://downloads.cs.stanford.edu/nlp/data/gqa",
    ),
    "wordnet": _one_file(
        "world",
        "Princeton's WordNet 3.0 (Miller 1995), as NLTK packs it",
        "wordnet.zip",
        "cbda5ea6eef7f36a97a43d4a75f85e07fccbb4f23657d27b4ccbc93e2646ab59",
        f"{_GITHUB}/nltk/nltk_data/gh-pages/packages/corpora",
    ),
    "men": _one_file(
        "judgments",
        "MEN: relatedness of 3,000 pairs (Bruni et al. 2014, CC BY 2.0)",
        "MEN_dataset_lemma_form_full",
        "d13c9c666691944c29aa4bdee7128fa69eb5f9734603f8c6048d1bc2ca08465a",
        _MEN,
        f"{_EVA}/MEN/data",
    ),
    "men-dev": _one_file(
        "judgments",
        "MEN's 2,000 pairs for tuning",
        "MEN_dataset_lemma_form.dev",
        "d7b1b92001d901dc152fa6ab019f061e6494115141f96215ed0bc88dd98f65c1",
        _MEN,
    ),
    "men-test": _one_file(
        "judgments",
        "MEN's 1,000 pairs for testing",
        "MEN_dataset_lemma_form.test",
        "8ed8355642271c67f6f4be26ada5192faff54093651d486f0620bbd9ccfeeeda",
        _MEN,
    ),
    "simlex": _one_file(
        "judgments",
        "SimLex-999: similarity of 999 pairs (Hill et al. 2015)",
        "SimLex-999.txt",
        "ca00ff8515a36cde32d13c2b83def23f5a167b67db93ebfcfb7dae039ba22c0b",
        "https://fh295.github.io/SimLex-999.zip",
        f"{_EVA}/SimLex-999",
    ),
    "simverb": _one_file(
        "judgments",
        "SimVerb-3500: similarity of verbs (Gerz et al. 2016); 170 pairs are SimLex's too",
        "simverb-3500.csv",
        None,
        f"{_VECTO}/word-similarity/monolingual/en",
    ),
    "rg65": _one_file(
        "judgments",
        "synonymy of 65 pairs (Rubenstein & Goodenough 1965)",
        "rg-65.csv",
        "d20733284912e2c3fe680344a8206438c94555c07329c1aed5bfdfe86bd527ee",
        f"{_VECTO}/word-similarity/monolingual/en",
    ),
    "bless": _one_file(
        "judgments",
        "BLESS: semantic relations (Baroni & Lenci 2011)",
        "BLESS.txt",
        "567a38c461d4fd2234dcefb08d6e6487f53ab9662601fbd804fbb4b8bc2ca1df",
        f"{_EVA}/lexrel/data",
    ),
    "ap": _one_file(
        "judgments",
        "nouns in 21 categories (Almuhareb & Poesio)",
        "ap.csv",
        "0efdcdf298946620f4d3db17743483b45ac09169c3ef943761d52ff9a0de8974",
        f"{_VECTO}/word-categorization/monolingual/en",
    ),
    "wikipedia": DataSet(
        "text",
        "Kuzmenko & Herbelot's five splits of Wikipedia (CC BY-SA)",
        [_SMALLEST_SPLIT, *_LARGER_SPLITS],
    ),
    "wikipedia-500k": DataSet("text", "the smallest of those splits", [_SMALLEST_SPLIT]),
}


def is_data_set(name: object, kind: Kind | None = None) -> bool:
    """Whether `name` is a string that `denota download` takes, fetched yet or not."""
    return isinstance(name, str) and name in DATA_SETS and kind in (None, DATA_SETS[name].kind)


def data_set(name: str) -> DataSet:
    if not is_data_set(name):
        raise DenotaError(f"no data set is called {name!r}; there are {', '.join(DATA_SETS)}")
    return DATA_SETS[name]
