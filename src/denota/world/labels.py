"""The one spelling of a label, and the parts of a synset's name."""

import re
import unicodedata

CAPITAL = "capital_"

_SEPARATORS = re.compile(r"[\s|][\s_|]*|_[\s_|]+")  # a lone `_` is right already
_SYNSET = re.compile(r"(.+)\.[nvasr]\.[0-9]{2,}", re.DOTALL)


def tidy(label: str) -> str:
    """A label as a world keeps it: lower case, with one `_` for each run of spaces, `_` and `|`.

    >>> denota.tidy("On  top|of")
    'on_top_of'
    """
    return _SEPARATORS.sub("_", unicodedata.normalize("NFC", label.lower())).strip("_")


def capitalised(word: str) -> str:
    """The label of `P`, in a valuation where `p` is another word: `capital_p`."""
    return CAPITAL + tidy(word)


def synset_type(synset: str) -> str | None:
    """`building` for `building.n.01`; None for anything that is not a synset's name."""
    match = _SYNSET.fullmatch(synset)
    return match[1] if match else None
