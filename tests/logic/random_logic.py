"""Random sentences in several notations, and every small model of them for NLTK to judge."""

from functools import cache
from itertools import product

from nltk.sem import Assignment, Model, Valuation
from nltk.sem.logic import Expression

ITALICS = {ord("a") + n: 0x1D44E + n for n in range(26)} | {ord("h"): "ℎ"}


def notation(not_, and_, or_, if_, iff, all_, exists, brackets="()", **others):
    pairs = {"and": and_, "or": or_, "if": if_, "iff": iff}
    forms = {name: f"{brackets[0]}{{}} {sign} {{}}{brackets[1]}" for name, sign in pairs.items()}
    forms |= {"not": f"{not_}{{}}", "all": all_, "exists": exists, "=": "({} = {})"}
    return forms | {"dog": "dog({})", "bark": "bark({})", "see": "see({}, {})"} | others


NOTATIONS = {
    "nltk": notation("-", "&", "|", "->", "<->", "all {}.{}", "exists {}.{}"),
    "unicode": notation("¬", "∧", "∨", "→", "↔", "∀{} {}", "∃{} {}", "[]"),
    "principia": notation("~", "&", "v", "⊃", "≡", "(∀{}){}", "(∃{}){}"),
    "latex": notation(
        r"\neg ", r"\wedge", r"\lor", r"\rightarrow", r"\leftrightarrow",
        r"\forall {}\, {}", r"\exists {}\, {}", [r"\left(", r"\right)"],
        dog=r"\text{{dog}}({})", see=r"\mathit{{see}}({}, {})",
    ),
    "keyboard": notation("~", "/\\", "\\/", "-->", "<-->", "forall {} ({})", "exists {} ({})"),
    "prolog": notation("\\+ ", ",", ";", "->", "<->", "all({}, {})", "exists({}, {})"),
    "montague": notation(
        "¬", "∧", "∨", "→", "↔", "∀{}[{}]", "∃{}[{}]", "[]",
        dog="dog'({})", bark="barks′({})", see="see'({1})({0})",
    ),
    "words": notation("not ", "AND", "or", "implies", "iff", "all {} ({})", "some {} ({})"),
}  # fmt: skip


def sentence(random, depth=3, terms=("fido",)):
    """A tree of tuples."""
    if depth == 0:
        kind = random.choice(["dog", "bark", "see", "see", "="])
        return kind, *random.choices([*terms, *terms[1:]], k=1 if kind in ("dog", "bark") else 2)
    kind = random.choice(
        ["all", "exists"] * (3 - len(terms)) * 2 + ["not", "and", "or", "if", "iff"]
    )
    if kind in ("all", "exists"):
        variable = "xy"[len(terms) - 1]
        return kind, variable, sentence(random, depth - 1, (*terms, variable))
    return kind, *(sentence(random, depth - 1, terms) for _ in range(1 if kind == "not" else 2))


def variant(random, tree):
    """The sentence with one part rewritten, by a law of logic or by a slip."""
    kind, *parts = tree
    inner = [place for place, part in enumerate(parts) if isinstance(part, tuple)]
    if inner and random.random() < 0.55:
        place = random.choice(inner)
        return kind, *parts[:place], variant(random, parts[place]), *parts[place + 1 :]
    dual = {"all": "exists", "exists": "all", "and": "or", "or": "and"}
    if kind in dual:
        denied = [("not", part) if isinstance(part, tuple) else part for part in parts]
        return random.choice([("not", (dual[kind], *denied)), (dual[kind], *parts)])
    if kind == "if":
        return random.choice([("or", ("not", parts[0]), parts[1]), (kind, *parts[::-1])])
    return kind, *parts[::-1]


def written(tree, name="nltk"):
    if name == "italics":
        return written(tree, "unicode").translate(ITALICS)
    if isinstance(tree, str):
        return tree
    return NOTATIONS[name][tree[0]].format(*(written(part, name) for part in tree[1:]))


def nltk_model(domain, fido, sets):
    valuation = Valuation([("fido", fido)])
    valuation.update({label: set(sets.get(label, ())) for label in ("dog", "bark", "see")})
    model = Model(set(domain), Valuation([]))
    model.valuation = valuation  # set late, as NLTK would take the name for a set of letters
    return model


def from_denota(model):
    sets = {label: rows for (label, _), rows in model.extensions.items()}
    return nltk_model(model.domain, "fido" if "fido" in model.domain else model.domain[0], sets)


@cache
def models(size):
    domain = ["fido", "b", "c"][:size]
    facts = [(label, (entity,)) for label in ("dog", "bark") for entity in domain]
    facts += [("see", pair) for pair in product(domain, repeat=2)]
    found = []
    for chosen in product((False, True), repeat=len(facts)):
        sets = {}
        for (label, row), holds in zip(facts, chosen, strict=True):
            sets.setdefault(label, []).extend([row] * holds)
        found.append(nltk_model(domain, "fido", sets))
    return found


def is_true(tree, model):
    return model.satisfy(_parsed(tree), Assignment(model.domain))


@cache
def _parsed(tree):
    return Expression.fromstring(written(tree))
