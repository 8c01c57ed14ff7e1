"""What each rule of the grammar asks of its daughters' features, and which ones it passes up."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from denota.english import pronouns, scope
from denota.english.categories import DEGREES, DISAGREEMENT, FORMS, GENDERS, NUMBERS, STRETCH
from denota.english.interpreter import Interpreter
from denota.english.phrases import Phrase
from denota.logic.formula import Lambda, Or, Variable
from denota.logic.variables import bind

_BY_LABEL = {
    "S": "s existential conditional antecedent consequent",
    "Q": "is_there question",
    "NP": "np bare generic whose_np",
    "Wh": "wh",
    "Det": "genitive whose_genitive counted",
    "N": "nom partitive",
    "A": "ap verbal_adjective related comparison compared",
    "PP": "pp adjunct event_place",
    "Rel": "relative modifier",
    "VP": "vp verbal passive infinitive are_there",
    "V": "transitive agentive converse with_recipient with_theme with_patient with_amount",
    "Pred": "predicate identity collective",
    "NegP": "negated",
}
_LABELS = {rule: label for label, rules in _BY_LABEL.items() for rule in rules.split()}

# A mother has its daughters' features, except that these rules keep only the ones given.
_KEEPS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(
        ["pp", "adjunct", "event_place", "ap", "related", "comparison", "result", "embedded"], ()
    ),
    **dict.fromkeys(["bare_vp", "perfect_vp", "infinitive", "passive", "partitive"], ()),
    **dict.fromkeys(["conditional", "antecedent", "polar", "question"], ()),
    **dict.fromkeys(["modifier", "predicate"], tuple(NUMBERS)),
    "existential": ("finite", "past"),
    "is_there": ("finite", "past"),
}
_ASKS_FOR = FORMS | DEGREES


def build(interpreter: Interpreter, rule: str, parts: Sequence[Phrase]) -> Iterator[Phrase]:
    """The phrases that a rule makes of its daughters: usually one, or none."""
    found: Sequence[Phrase | None]
    if rule in ("coordinated", "joined", "listed"):
        found = [_coordinate(interpreter, rule, parts)]
    elif rule in ("clause", "unasked", "de_re"):
        found = [scope.clause(interpreter, *parts)]
    elif len(parts) == 1:
        found = _convert(rule, parts[0])
    else:
        found = [_combine(interpreter, rule, parts)]
    for phrase in filter(None, found):
        if rule == "np":  # a pronoun inside a noun phrase is free to have the subject's index
            inner = frozenset(p for p in phrase.pronouns if p.reflexive or not phrase.children)
            phrase = replace(phrase, pronouns=inner)
        elif rule in ("polar", "question"):
            phrase = phrase.without(["polarity"])
        yield phrase.keeping(*_KEEPS[rule]) if rule in _KEEPS else phrase


def _convert(rule: str, part: Phrase) -> list[Phrase]:
    match rule:
        case "object" | "recipient" | "possessor":
            in_place = part.keeping("narrow", "negative", "group")
            stays = part.type == "e" or (part.has("narrow") and not part.has("group"))
            return [in_place] if stays else [in_place, scope.leave_trace(part)]
        case "specific":  # other quantifiers do not leave their clause
            is_specific = part.has("existential", "definite") and not part.has("bare", "name")
            return [scope.leave_trace(part)] if is_specific and part.type != "e" else []
        case "owner":
            return [part.keeping("narrow")]
        case "base" if part.has("finite") and part.has("singular"):  # does fido barks
            return [replace(part.without(FORMS | NUMBERS), cost=part.cost + DISAGREEMENT)]
        case _ if rule in _ASKS_FOR:
            return [part.without(_ASKS_FOR)] if part.has(rule) else []
        case "group" | "numeral":
            return [part.keeping("narrow", "plural")] if part.has(rule) else []
        case "individual":  # the others are predicates already
            is_predicate = part.has("existential", "group", "coordinated")
            return [] if is_predicate else [part.keeping("narrow")]
        case "classing" if part.has("singular"):  # is water
            return [] if part.has("joined") else [replace(part.keeping(), cost=part.cost + STRETCH)]
        case "classing":
            return [] if part.has("joined") else [part]
        case "locative":
            return [] if part.children[0].has("of") else [part]
        case "verbal_adjective":  # dearer than an adjective, but not than a verb after "is"
            return [replace(part, cost=part.cost + 1)]
        case "fragment":  # "dogs bark" is a sentence if it can be
            return [replace(part, cost=part.cost + STRETCH + STRETCH // 2)]
    return [part]


def _combine(interpreter: Interpreter, rule: str, parts: Sequence[Phrase]) -> Phrase | None:
    first, last = parts[0], parts[-1]
    if rule == "nom" and first.category == "noun modifier":
        parts = [first.keeping(), last]
    elif rule == "verbal" and last.category == "relational noun":
        parts = [first, last.keeping()]
    elif rule in ("np", "bare", "generic", "wh", "whose_np", "predicate"):
        if last.has("joined"):
            # "Every dog and cat" speaks of dogs and cats together; "a dog and cat" does not.
            if first.has("existential") or rule == "predicate":
                return None
            if first.has("definite") and first.has("singular"):
                return None
            last = last.keeping() if first.has("definite") else last.without(["joined"])
            parts = [first, last]
        if first.has("narrow") and _disagree(first, last):
            return None  # it is the other "the"
        if rule == "np" and last.children and last.children[0].category == "partitive":
            parts = [first.without(NUMBERS) if first.has("plural") else first, last]
    elif rule in ("with_recipient", "with_theme") and last.type != "e" and not last.has("narrow"):
        return None  # in its place, it would fall under the second object
    if rule in ("nom", "question") and not pronouns.fit_head(first, last):
        return None
    phrase = interpreter.join(_LABELS[rule], *parts)
    if phrase is None:
        return None
    if rule == "with_amount":  # the determiner's number is not the verb's
        return replace(phrase, features=first.features, cost=first.cost + last.cost)
    if rule in ("bare", "generic"):
        return phrase.adding("bare")
    if rule == "identity":  # so that "are fido and rex" is the group, where both readings fit
        return replace(phrase, cost=phrase.cost + 3)
    return phrase


def _coordinate(interpreter: Interpreter, rule: str, parts: Sequence[Phrase]) -> Phrase | None:
    *opening, left, conjunction, right = parts
    if rule == "listed":  # the comma stands for the conjunction that ends the list
        last = next(part for part in right.children[-1].walk() if part.category == "conjunction")
        conjunction = replace(last, text=",", cost=0)
    kind = conjunction.features & {"and", "or", "nor"}
    if not (opening[0].has(*kind) if opening else kind != {"nor"}):
        return None
    if left.features & FORMS != right.features & FORMS:
        return None
    label, features = _label(left, right), frozenset[str]()
    if rule == "joined":
        union = Or((Variable("p"), Variable("q")))
        conjunction = replace(conjunction, term=bind(Lambda, [Variable("q"), Variable("p")], union))
        features = frozenset({"joined"} if "and" in kind else ())
    elif label == "NP":
        if right.has("bare") and _shares_determiner(left, right):
            return None
        features = frozenset({"coordinated"} | ({"plural"} if "and" in kind else set()))
        if "and" in kind and all(part.has("definite", "group") for part in (left, right)):
            features |= {"group"}
        if all(part.has("bare") for part in (left, right)):
            features |= {"bare"}
        left, right = left.keeping(), right.keeping()
    second = interpreter.join(label, conjunction.keeping("negative"), right.without(GENDERS))
    openers = [part.keeping() for part in opening]
    phrase = second and interpreter.join(label, *openers, left.without(GENDERS), second)
    return phrase and replace(phrase, features=phrase.features - {"negative"} | features)


def _shares_determiner(left: Phrase, right: Phrase) -> bool:
    """Whether, as in "no men or women", a bare second noun is under the first one's determiner."""
    has_own = left.children and not left.has("bare", "existential", "coordinated")
    return bool(has_own) and not (left.has("singular") and right.has("plural"))


def _label(left: Phrase, right: Phrase) -> str:
    labels = {left.symbol, right.symbol}
    return labels.pop() if len(labels) == 1 else "N" if "N" in labels else "VP"


def _disagree(first: Phrase, second: Phrase) -> bool:
    return (first.features | second.features) >= NUMBERS
