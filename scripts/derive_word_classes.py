"""Derive word-classes.txt.gz and irregular-forms.txt.gz, in src/denota/data, from WordNet 3.0.

    python scripts/derive_word_classes.py wordnet.zip

The archive is the one that `denota download wordnet` fetches. denota/english/dictionary_words.py
explains the letters, which an adjective's antonyms follow. Words that are only ever common nouns
are left to wordnet.npz.
"""

import gzip
import sys
from collections import Counter, defaultdict
from zipfile import ZipFile

from denota.files.resources import DATA

PARTS_OF_SPEECH = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
# The numbers of WordNet's sentence frames, such as 8: "Somebody ----s something".
FRAMES = {
    "i": {1, 2, 3, 4, 12, 13, 22, 23, 27},
    "t": {5, 8, 9, 10, 11, 15, 16, 17, 18, 19, 20, 21, 31},
    "d": {14, 15},
    "l": {6, 7},
    "s": {26},
    "c": {28},
}
USUAL_SHARE = 0.15
CREATURES = ("05", "18")  # WordNet's files of animals and of people
UNSEEN_SENSE = 0.3  # what a sense counts for besides its occurrences in WordNet's corpus


def rows(archive, name):
    lines = archive.read(f"wordnet/{name}").decode().splitlines()
    return [line.partition("|")[0].split() for line in lines if not line.startswith(" ")]


def lemmas(row):
    """Without the mark of an adjective's place, as in `asleep(p)`."""
    return [lemma.partition("(")[0] for lemma in row[4 : 4 + 2 * int(row[3], 16) : 2]]


def antonyms(adjectives):
    by_synset = {row[0]: lemmas(row) for row in adjectives}
    found = defaultdict(set)
    for row in adjectives:
        for at in (at for at, field in enumerate(row) if field == "!"):
            synset, _, places = row[at + 1 : at + 4]
            own, other = int(places[:2], 16) - 1, int(places[2:], 16) - 1
            found[lemmas(row)[own].lower()].add(by_synset[synset][other].lower())
    return found


def verb_frames(archive):
    """By synset and verb."""
    frames = defaultdict(set)
    for row in rows(archive, "data.verb"):
        pointers_at = 4 + 2 * len(lemmas(row))
        listed = row[pointers_at + 2 + 4 * int(row[pointers_at]) :]
        for frame, only in zip(listed[1::3], listed[2::3], strict=True):
            for number, lemma in enumerate(lemmas(row), 1):
                if int(only, 16) in (0, number):
                    frames[row[0], lemma.lower()].add(int(frame))
    return frames


def word_classes(archive):
    frames = verb_frames(archive)
    individuals = {row[0] for row in rows(archive, "data.noun") if "@i" in row}
    adjectives = rows(archive, "data.adj")
    capitalised = {one.lower() for row in adjectives for one in lemmas(row) if one[0].isupper()}
    opposites = antonyms(adjectives)
    weights, totals = defaultdict(Counter), Counter()
    creatures = Counter()
    for key, synset, _, count in rows(archive, "index.sense"):
        word, _, sense = key.partition("%")
        letters = PARTS_OF_SPEECH[sense[0]]
        if letters == "v":
            letters = [letter for letter in FRAMES if FRAMES[letter] & frames[synset, word]]
        elif letters == "n" and synset in individuals:
            letters = "p"
        elif letters == "n" and sense.split(":")[1] in CREATURES:
            creatures[word] += int(count)
        if word.replace("-", "").isalpha() or (letters == "r" and word.replace("_", "").isalpha()):
            totals[word] += int(count) + UNSEEN_SENSE
            weights[word].update(dict.fromkeys(letters, int(count) + UNSEEN_SENSE))
    for word, found in sorted(weights.items()):
        usual = {letter for letter in found if found[letter] >= USUAL_SHARE * totals[word]}
        letters = "".join(letter.upper() if letter in usual else letter for letter in sorted(found))
        is_creature = creatures[word] >= max(2, totals[word] / 2) and "P" not in letters
        letters += "O" * (word in capitalised) + "K" * is_creature
        if letters not in ("", "N"):
            yield " ".join([word, letters, *sorted(opposites[word])])


def irregular_forms(archive):
    for kind in ("verb", "adj"):
        for form, *stems in rows(archive, f"{kind}.exc"):
            if form.isalpha() and not form.endswith(("ing", "s")):
                yield " ".join([kind, form, *stems])


if __name__ == "__main__":
    with ZipFile(sys.argv[1]) as wordnet:
        table = "\n".join(word_classes(wordnet)).encode()
        (DATA / "word-classes.txt.gz").write_bytes(gzip.compress(table, mtime=0))
        forms = "\n".join(irregular_forms(wordnet)).encode()
        (DATA / "irregular-forms.txt.gz").write_bytes(gzip.compress(forms, mtime=0))
