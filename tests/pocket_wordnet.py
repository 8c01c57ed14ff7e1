"""A model-written WordNet of a few synsets, and a way to put it in Princeton's file format."""

import zipfile
from collections import defaultdict

# name: (its words, each with its count in the corpus; its gloss)
SYNSETS = {
    "animal.n.01": ({"animal": 9}, "a living thing that moves"),
    "mammal.n.01": ({"mammal": 1}, "a warm animal with fur"),
    "dog.n.01": ({"dog": 8, "domestic_dog": 0}, 'an animal that barks; "the dogs chased a cat"'),
    "cat.n.01": ({"cat": 3}, "a small animal with soft fur"),
    "puppy.n.01": ({"puppy": 0}, "a young dog"),
    "hound.n.01": ({"hound": 0, "dog": 0}, 'a dog that chases animals; "a hound is a fine dog"'),
    "fur.n.01": ({"fur": 2}, "the warm coat of an animal"),
    "earth.n.01": ({"Earth": 5, "earth": 2}, "the planet of mice and men"),
    "mouse.n.01": ({"mouse": 1}, "a small animal that cats chase"),
    "heat.n.01": ({"heat": 3}, "a high temperature"),
    "temperature.n.01": ({"temperature": 3}, "how hot or cold a thing is"),
    "chase.v.01": ({"chase": 4, "dog": 1}, "go after"),
    "hot.a.01": ({"hot": 9}, "of a high temperature"),
    "cold.a.01": ({"cold": 9}, "of a low temperature"),
    "scorching.a.01": ({"scorching": 0}, "very hot"),
    "chilly.a.01": ({"chilly": 0}, "rather cold"),
    "hotly.r.01": ({"hotly": 0}, "with heat"),
}
# (from, WordNet's symbol, to, the symbol of the link back)
_BOTH_WAYS = [
    ("mammal.n.01", "@", "animal.n.01", "~"),
    *((f"{word}.n.01", "@", "mammal.n.01", "~") for word in ("dog", "cat", "mouse")),
    *((f"{word}.n.01", "@", "dog.n.01", "~") for word in ("puppy", "hound")),
    ("heat.n.01", "@", "temperature.n.01", "~"),
    ("mammal.n.01", "%p", "fur.n.01", "#p"),
    ("hot.a.01", "!", "cold.a.01", "!"),
    ("hot.a.01", "+", "heat.n.01", "+"),
    ("hot.a.01", "&", "scorching.a.01", "&"),
    ("cold.a.01", "&", "chilly.a.01", "&"),
]
POINTERS = [link for a, there, b, back in _BOTH_WAYS for link in ((a, there, b), (b, back, a))]

_PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_LINE = 400  # every line is padded to this, so that offsets are known beforehand


def part(synset):
    return synset.split(".")[1]


def files():
    """Each file's text, by its name."""
    members = {tag: [name for name in SYNSETS if part(name) == tag] for tag in _PARTS}
    offsets = {name: f"{at * _LINE:08}" for own in members.values() for at, name in enumerate(own)}
    texts = {"lexnames": "", "cntlist.rev": ""}
    for number, (tag, ending) in enumerate(_PARTS.items()):
        data, senses = "", defaultdict(list)
        for name in members[tag]:
            words, gloss = SYNSETS[name]
            fields = [offsets[name], f"{number:02}", tag, f"{len(words):02x}"]
            for word, count in words.items():
                listed = senses[word.lower()]
                fields += [word, str(len(listed))]
                key = f"{word.lower()}%{number + 1}:{number:02}:{len(listed):02}::"
                texts["cntlist.rev"] += f"{key} 1 {count}\n" if count else ""
                listed.append(offsets[name])
            pointers = [
                f"{symbol} {offsets[to]} {part(to)} {'0101' if symbol in '!+' else '0000'}"
                for source, symbol, to in POINTERS
                if source == name
            ]
            fields += [f"{len(pointers):03}", *pointers, "|", gloss]
            data += " ".join(fields).ljust(_LINE - 1) + "\n"
        texts["lexnames"] += f"{number:02}\t{ending}.all\t{number + 1}\n"
        texts[f"data.{ending}"] = data
        texts[f"{ending}.exc"] = "mice mouse\n" if tag == "n" else ""
        texts[f"index.{ending}"] = "".join(
            f"{word} {tag} {len(own)} 0 {len(own)} 0 {' '.join(own)}\n"
            for word, listed in sorted(senses.items())
            for own in [list(dict.fromkeys(listed))]
        )
    return texts


def zipped(path, texts):
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in texts.items():
            archive.writestr(f"wordnet/{name}", text)
    return path
