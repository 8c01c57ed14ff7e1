"""The syntactic categories and features that a lexicon's entries may have."""

from denota.logic.types import Type, parse_type

_BY_SYMBOL = {
    "N": "noun, relational noun, control noun, noun modifier",
    "A": "adjective, relational adjective",
    "Adv": "adverb, sentence adverb, intensifier",
    "V": "intransitive verb, transitive verb, ditransitive verb, clause verb, control verb, "
    "linking verb, resultative verb, possession verb",
    "P": "preposition, adverbial preposition, partitive, relation marker, agent marker, "
    "dative marker, standard marker",
    "NP": "name, pronoun, possessive pronoun, quantifier",
    "Det": "determiner, bare determiner, generic determiner, modified quantifier, article, "
    "cardinal, floating quantifier",
    "Poss": "possessive",
    "Deg": "degree word, superlative",
    "Aux": "copula, auxiliary, perfect",
    "T": "tense, infinitive marker",
    "Neg": "negation",
    "Conj": "conjunction, correlative, subordinator, then",
    "C": "relative pronoun, complementiser",
    "Wh": "question determiner, question word, whose",
    "Expl": "expletive",
    "Op": "identity, membership, equation, counting, passive, converse, shift, domain",
    "S": "sentence",
    "X": "other, outside",
}
SYMBOLS = {name: symbol for symbol, names in _BY_SYMBOL.items() for name in names.split(", ")}
"""Each category, with its label in a tree."""

VERBS = frozenset(name for name, symbol in SYMBOLS.items() if symbol == "V")
NOUNS = frozenset(name for name, symbol in SYMBOLS.items() if symbol == "N")
CONTENT = VERBS | NOUNS | {"adjective", "adverb", "preposition", "name"}
"""A word of any other category is a function word, and so is not taken for a label."""

_USUAL_TYPES = {
    "e": "name",
    "<e,t>": "noun, adjective, intransitive verb",
    "<e,<e,t>>": "transitive verb, preposition, relational noun, relational adjective",
    "<e,<e,<e,t>>>": "ditransitive verb",
    "<<e,t>,<<e,t>,t>>": "determiner",
}
USUAL_TYPES: dict[str, Type] = {
    name: parse_type(type) for type, names in _USUAL_TYPES.items() for name in names.split(", ")
}
"""The type of a meaning that is written without λ."""

NUMBERS = frozenset({"singular", "plural"})
FORMS = frozenset({"finite", "past", "base", "gerund", "participle"})
DEGREES = frozenset({"plain", "comparative", "superlative"})
GENDERS = frozenset({"masculine", "feminine", "neuter", "person"})

# Only the cheapest analyses of a sentence count. A spoken word costs 1, so the world's `on_top_of`
# beats on + top + of. A STRETCH is an unusual use of a word, allowed when nothing else works, and
# a DISAGREEMENT in number is allowed only when no stretch works either.
STRETCH = 100
DISAGREEMENT = 10_000
EXTRA_COSTS = {"likely": -1, "marked": 2, "stretch": STRETCH}

FEATURES = frozenset(
    {*NUMBERS, *FORMS, *GENDERS, *EXTRA_COSTS, "reflexive", "and", "or", "nor"}
    | {"existential", "universal", "definite", "numeral", "group", "collective", "narrow"}
    | {"negative", "downward", "polarity", "label", "additional", "partial", "timeless"}
)
