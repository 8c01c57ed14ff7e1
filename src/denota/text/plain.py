"""Plain text into words, sentences and documents."""

import re
import unicodedata
from collections.abc import Iterator

import numpy as np
import polars as pl

from denota.errors import DenotaError
from denota.files.resources import DATA, import_extra
from denota.text.corpus import Corpus, spelt
from denota.world.names import Codes

_BLOCK = 1 << 22
_NEW_DOCUMENT = "\x1c"
_CLOSERS = "\"'”’»)\\]"
# A word, a mark that may end a sentence, or a break that always does.
_TOKEN = rf"\w+|[.!?…][{_CLOSERS}]*[ \t\xa0]|[。！？।\n{_NEW_DOCUMENT}]"
_ABBREVIATIONS = frozenset({"mr", "mrs", "ms", "dr", "prof", "st", "vs", "cf", "ca", "jr"})
_DOCUMENT_TAG = re.compile(r"</?doc\b[^\n<>]*>")
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n\s*")
_LONGEST_WRAPPED_LINE = 100


def read_plain(text: str, alone: bool, most: int | None = None) -> Corpus:
    """The lower-cased words of a text, read at least as far as word `most`.

    `<doc>` tags mark documents. Without them, a file that is `alone` is divided at blank lines, or
    if it has none at line ends.
    """
    codes: dict[str, int] = {}
    blocks, count = [], 0
    for block in _blocks(_marked(text, alone)):
        block = unicodedata.normalize("NFC", block.lower())
        tokens = pl.Series([block]).str.extract_all(_TOKEN).item()
        distinct = tokens.unique()
        known = np.array([codes.setdefault(token, len(codes)) for token in distinct], np.int32)
        blocks.append(known[tokens.cast(pl.Enum(distinct)).to_physical().to_numpy()])
        if most is not None and (count := count + tokens.str.contains(r"^\w").sum()) >= most:
            break
    return _divided(list(codes), np.concatenate(blocks))


def lemmatised(corpus: Corpus, language: str) -> Corpus:
    """Each word's dictionary form, looked up without regard to its context."""
    simplemma = import_extra("simplemma", "lemmas")
    try:
        lemmas = [simplemma.lemmatize(word, lang=language).lower() for word in corpus.vocabulary]
    except ValueError:
        raise DenotaError(f"there are no lemmas for {language!r}; give a code such as de") from None
    return spelt(corpus, lemmas)


def without_function_words(corpus: Corpus) -> Corpus:
    lines = (DATA / "function_words.txt").read_text("utf-8").splitlines()
    dropped = {word for line in lines if not line.startswith("#") for word in line.split()}
    kept = [None if word in dropped or word.isdecimal() else word for word in corpus.vocabulary]
    return spelt(corpus, kept)


def _marked(text: str, alone: bool) -> str:
    """The text with a mark between documents, and with line ends only between sentences."""
    text, tags = _DOCUMENT_TAG.subn(_NEW_DOCUMENT, text.strip())
    wrapped = _is_wrapped(text)
    divide = alone and not tags
    paragraphs = _BLANK_LINE.split(text) if divide or wrapped else [text]
    if wrapped:
        paragraphs = [paragraph.replace("\n", " ") for paragraph in paragraphs]
    elif divide and len(paragraphs) == 1:
        paragraphs = text.split("\n")
    return (_NEW_DOCUMENT if divide else "\n").join(paragraphs) + "\n"


def _is_wrapped(text: str) -> bool:
    """Whether lines are broken to fit a page, so that sentences mostly end inside them."""
    sample = text[:100_000]
    lengths = [len(line) for line in sample.split("\n") if line.strip()]
    if not lengths or np.percentile(lengths, 95) > _LONGEST_WRAPPED_LINE:
        return False
    inside = len(re.findall(rf"[.!?][{_CLOSERS}]* +\S", sample))
    at_ends = len(re.findall(rf"[.!?][{_CLOSERS}]* *$", sample, re.MULTILINE))
    return 2 * at_ends < len(lengths) and 2 * inside >= max(at_ends, len(lengths) / 5)


def _blocks(text: str) -> Iterator[str]:
    start = 0
    while start < len(text):
        end = text.find(" ", start + _BLOCK) + 1 or len(text)
        yield text[start:end]
        start = end


def _divided(tokens: list[str], codes: Codes) -> Corpus:
    is_word = pl.Series(tokens).str.contains(r"^\w").to_numpy()
    is_full_stop = np.array([token[0] == "." for token in tokens])
    is_short = np.array(
        [token in _ABBREVIATIONS or (len(token) == 1 and token.isalpha()) for token in tokens]
    )
    ends = ~is_word[codes]
    ends[1:] &= ~(is_full_stop[codes[1:]] & is_short[codes[:-1]])
    new_documents = np.array([token == _NEW_DOCUMENT for token in tokens])[codes]
    sentences, documents = (np.cumsum(marks, dtype=np.int32) for marks in (ends, new_documents))
    spellings = [token if word else None for token, word in zip(tokens, is_word, strict=True)]
    return spelt(Corpus(tokens, codes, sentences, documents), spellings)
