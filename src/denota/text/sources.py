"""A corpus from the files that hold it, plain text or CoNLL-U."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from denota.errors import DenotaError
from denota.files.catalogue import is_data_set
from denota.files.conllu import is_conllu
from denota.files.disk import PathName
from denota.files.downloads import downloaded_files
from denota.files.streams import Stream, open_streams
from denota.text.corpus import Corpus, joined
from denota.text.parsed import read_parsed
from denota.text.plain import lemmatised, read_plain, without_function_words
from denota.text.settings import TextSettings

_LONGEST_LINE = 1 << 31  # some corpora are a single line


def corpus_files(sources: PathName | Sequence[PathName]) -> list[Path]:
    """Each source is a file, a folder of them or a download's name."""
    files = []
    for source in [sources] if isinstance(sources, str | os.PathLike) else sources:
        path = Path(source)
        if path.is_dir():
            inside = (file for file in path.rglob("*") if file.is_file())
            files += sorted(f for f in inside if "/." not in f"/{f.relative_to(path).as_posix()}")
        elif not path.exists() and is_data_set(source, "text"):
            files.append(downloaded_files(str(source))[-1])  # the largest split
        else:
            files.append(path)
    return files


def read_corpus(sources: PathName | Sequence[PathName], settings: TextSettings) -> Corpus:
    files = corpus_files(sources)
    parts, most = [], settings.max_words
    for stream in _streams(files):
        alone = len(files) == 1 and stream.name == str(files[0])
        parts.append(_read(stream, settings, alone, most))
        if most is not None and (most := most - len(parts[-1])) <= 0:
            break
    if not any(parts):
        raise DenotaError("the corpus has no words", files[0] if len(files) == 1 else None)
    corpus = joined(parts)
    return corpus.first(settings.max_words or len(corpus))


def _streams(files: list[Path]) -> Iterator[Stream]:
    for file in files:
        yield from open_streams(file)


def _read(stream: Stream, settings: TextSettings, alone: bool, most: int | None) -> Corpus:
    if b"\0" in stream.head:
        raise DenotaError("this is not UTF-8 text; save it as UTF-8", stream.name)
    text = "\n".join(block.text for block in stream.blocks(_LONGEST_LINE))
    if stream.suffix == ".conllu" or is_conllu(text[:100_000]):
        options = settings.lemmas, settings.pos, settings.content_words
        return read_parsed(text, stream.name, *options, most)
    if settings.pos or settings.context in ("dependency", "typed"):
        cause = "parts of speech and dependencies need CoNLL-U, but this is plain text"
        raise DenotaError(cause, stream.name)
    if settings.content_words and settings.language not in (None, "en"):
        cause = "only English function words are known in plain text; others need CoNLL-U"
        raise DenotaError(cause, stream.name)
    corpus = read_plain(text, alone, None if settings.content_words else most)
    if settings.content_words:
        corpus = without_function_words(corpus)
    return lemmatised(corpus, settings.language or "en") if settings.lemmas else corpus
