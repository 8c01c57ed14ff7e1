"""Derive src/denota/data/wordnet.npz, the noun hierarchy of WordNet 3.0, with NLTK.

    python scripts/derive_wordnet.py [FOLDER]

FOLDER holds WordNet's database: NLTK's `corpora/wordnet`, or by default Debian's `wordnet-base`.
"""

import re
import shutil
import sys
import tempfile
import warnings
from collections import Counter
from pathlib import Path

import nltk
import numpy as np
from nltk.corpus.reader.wordnet import WordNetCorpusReader

from denota.files.resources import DATA
from denota.world.labels import tidy

LEXICOGRAPHER_FILES = 45
# Commoner in the singular, but the plural names another thing.
PLURAL_ONLY = {"glasses", "shorts", "goods", "woods", "people", "data", "media", "physics"}


class Reader(WordNetCorpusReader):
    def map_wn(self, version="wordnet"):
        """NLTK would look for its own download here, to map other languages onto."""


def open_wordnet(source, scratch):
    """Debian leaves out `lexnames`, which NLTK wants and the table does not use."""
    shutil.copytree(source, scratch, dirs_exist_ok=True)
    lines = (f"{number:02}\tfile{number}\t0\n" for number in range(LEXICOGRAPHER_FILES))
    (scratch / "lexnames").write_text("".join(lines))
    nltk.data.path.append(str(scratch))
    with warnings.catch_warnings(action="ignore"):
        return Reader(str(scratch), None)


def tagged_counts(folder):
    """How often each word was tagged as a noun, and as anything else."""
    nouns, others = Counter(), Counter()
    for line in (folder / "cntlist.rev").read_text().splitlines():
        key, _, count = line.split()
        word, sense = key.split("%")
        (nouns if sense.startswith("1") else others)[word] += int(count)
    return nouns, others


def irregular_plurals(wordnet, words, counts):
    """Plurals that no suffix rule undoes, and those that are also rarer words (`windows`)."""
    for form in sorted({*wordnet._exception_map["n"], *words} - PLURAL_ONLY):
        bases = [base for base in wordnet._morphy(form, "n") if base != form]
        base = max(bases, key=counts.__getitem__, default=None)
        if base and (form not in words or (counts[base] > counts[form] and is_plural(form, base))):
            yield f"{form} {base}"


def is_plural(form, base):
    return len(base) > 2 and not form.endswith(("ss", "us"))


def lines(strings):
    return np.frombuffer("\n".join(strings).encode(), np.uint8)


def lists(name, rows, codes):
    """Lists of strings, as their lengths and their items' codes."""
    items = [codes[item] for row in rows for item in row]
    return {
        f"{name}.lengths": np.array([len(row) for row in rows], np.uint16),
        f"{name}.steps": np.diff(items, prepend=0).astype(np.int32),  # differences pack better
    }


def derive(wordnet, folder):
    synsets = sorted(wordnet.all_synsets("n"), key=lambda synset: synset.name())
    words = sorted(wordnet.all_lemma_names("n"))
    assert all(tidy(word) == word for word in words)
    synset_codes = {synset.name(): code for code, synset in enumerate(synsets)}
    word_codes = {word: code for code, word in enumerate(words)}
    offsets = wordnet._lemma_pos_offset_map  # `synsets` would add the senses of other forms
    senses = [
        [wordnet.synset_from_pos_and_offset("n", at).name() for at in offsets[word]["n"]]
        for word in words
    ]
    parents = [
        sorted({above.name() for above in synset.hypernyms() + synset.instance_hypernyms()})
        for synset in synsets
    ]
    lemmas = [list(dict.fromkeys(map(tidy, synset.lemma_names()))) for synset in synsets]
    nouns, others = tagged_counts(folder)
    return {
        "synsets": lines(synset_codes),
        "words": lines(words),
        "plurals": lines(irregular_plurals(wordnet, word_codes, nouns)),
        "seldom_nouns": lines(word for word in words if others[word] > nouns[word]),
        **lists("senses", senses, synset_codes),
        **lists("parents", parents, synset_codes),
        **lists("lemmas", lemmas, word_codes),
    }


def notice(folder):
    """Princeton's licence, which heads each database file as numbered lines."""
    numbered = re.findall(r"^  \d+ (.*?) *$", (folder / "data.noun").read_text(), re.MULTILINE)
    files = "wordnet.npz, word-classes.txt.gz and irregular-forms.txt.gz"
    return f"{files} are derived from WordNet 3.0, under this\nnotice.\n\n" + "\n".join(numbered)


def main(source="/usr/share/wordnet"):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        table = derive(open_wordnet(source, folder), folder)
        np.savez_compressed(DATA / "wordnet.npz", **table)
        (DATA / "wordnet-licence.txt").write_text(notice(folder) + "\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
