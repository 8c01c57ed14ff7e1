"""The options that say how a corpus is counted."""

import argparse
from typing import Any

from denota import CONTEXTS, PREDICTORS
from denota.cli.common import positive

_OPTIONS = (
    *("context", "window", "directed", "relations", "lemmas", "language", "pos"),
    *("content_words", "max_words", "word2vec", "epochs"),
)


def add_corpus_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("text", "With any of these, the source is a corpus.")
    group.add_argument("--context", choices=CONTEXTS, help="what a word is counted against")
    add_window_options(group)
    group.add_argument("--relations", metavar="R,...", help="keep only these dependencies")
    group.add_argument("--max-words", type=positive, metavar="N", help="read no more than this")
    group.add_argument("--word2vec", choices=PREDICTORS, help="train word2vec, and count nothing")
    group.add_argument("--epochs", type=positive, metavar="N", help="for word2vec (default: 5)")


def add_window_options(group: argparse._ActionsContainer) -> None:
    group.add_argument(
        "--window", type=positive, metavar="N", help="words on either side (default: 2)"
    )
    for name, purpose in {
        "--directed": "keep left and right contexts apart",
        "--lemmas": "count lemmas, not word forms",
        "--pos": "tag each word with its part of speech (CoNLL-U)",
        "--content-words": "drop function words first",
    }.items():
        group.add_argument(name, action="store_true", help=purpose)
    group.add_argument("--language", metavar="CODE", help="for plain text's lemmas (default: en)")


def corpus_options_given(args: argparse.Namespace) -> dict[str, Any]:
    """Empty if the user gave none."""
    return {name: value for name in _OPTIONS if (value := getattr(args, name, None))}
