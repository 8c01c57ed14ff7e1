"""CoNLL-U into words, sentences, documents and dependencies."""

import io
from array import array

import numpy as np

from denota.files.conllu import read_sentences
from denota.files.disk import PathName
from denota.text.corpus import Corpus, Parse, spelt
from denota.world.labels import tidy

# The letters of MEN and BLESS. Every other word is tagged x.
_CONTENT_TAGS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "j", "ADV": "r"}


def read_parsed(
    text: str, path: PathName, lemmas: bool, pos: bool, content_words: bool, most: int | None
) -> Corpus:
    """The words of a CoNLL-U file, less punctuation, read at least as far as word `most`."""
    entries: dict[tuple[str, str], int] = {}
    spellings: list[str | None] = []
    relation_codes: dict[str, int] = {}
    words, sentences, documents, relations = (array("i") for _ in range(4))
    heads = array("q")
    document = kept = 0
    for number, sentence in enumerate(read_sentences(io.StringIO(text), path)):
        start = len(words)
        document += sentence.starts_document
        for token in sentence.tokens:
            entry = (token.lemma if lemmas else token.form, token.tag)
            if entry not in entries:
                entries[entry] = len(entries)
                spellings.append(_spelling(*entry, pos, content_words))
            words.append(entries[entry])
            kept += spellings[words[-1]] is not None
            heads.append(-1 if token.head is None else start + token.head)
            relations.append(relation_codes.setdefault(token.relation, len(relation_codes)))
        sentences.extend([number] * len(sentence.tokens))
        documents.extend([document] * len(sentence.tokens))
        if most is not None and kept >= most:
            break
    parse = Parse(np.array(heads), np.array(relations), list(relation_codes))
    corpus = Corpus([], np.array(words), np.array(sentences), np.array(documents), parse)
    return spelt(corpus, spellings)


def _spelling(word: str, tag: str, pos: bool, content_words: bool) -> str | None:
    word = tidy(word)
    is_punctuation = tag == "PUNCT" or (tag == "_" and not any(map(str.isalnum, word)))
    if not word or is_punctuation or (content_words and tag not in _CONTENT_TAGS):
        return None
    return f"{word}-{_CONTENT_TAGS.get(tag, 'x')}" if pos and tag != "_" else word
