"""What a pronoun may stand for: a bound variable, an earlier name, or what it is assigned."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from denota.english.categories import GENDERS, NUMBERS, STRETCH
from denota.english.phrases import Phrase, Pronoun, indexed_variable
from denota.english.syntax import OutsideFragmentError
from denota.logic.formula import Word
from denota.logic.variables import free_variables

Assignment = Mapping[str, Word]
"""The entity of each free pronoun, by the pronoun or by its index."""

FREE = 0
"""The index of a pronoun with no antecedent in the sentence."""

_REFLEXIVE = "self"
_SUBJECT_FORMS = {"masculine": "he", "feminine": "she", "neuter": "it"}


def interpretations(
    pronoun: Phrase, antecedents: Iterable[Phrase], assignment: Assignment
) -> Iterator[Phrase]:
    reflexive = pronoun.has("reflexive")
    pronoun = replace(pronoun, gloss=_REFLEXIVE if reflexive else subject_form(pronoun))
    for antecedent in antecedents:
        if not _agree(pronoun, antecedent):
            continue
        # WordNet takes a monitor or a printer for a person, so "it" is unlikely but possible.
        cost = pronoun.cost + STRETCH * (pronoun.has("neuter") and antecedent.has("person"))
        index = antecedent.index
        linked = replace(pronoun, cost=cost, pronouns=frozenset({Pronoun(index, reflexive)}))
        if not reflexive and _is_referential(antecedent):
            rule = f"refers to {antecedent.text}"
            referring = replace(linked, type=antecedent.type, term=antecedent.term, rule=rule)
            yield referring.adding("narrow", "definite")
        else:
            yield replace(linked, type="e", term=indexed_variable(index), rule="pronoun")
    given = None if reflexive else assignment.get(subject_form(pronoun))
    if given:
        yield replace(pronoun, type="e", term=given, rule="assignment")
    else:  # no reading, but it lets the error name the pronoun
        free = replace(pronoun, type="e", term=indexed_variable(FREE), rule="pronoun")
        yield replace(free.adding("free pronoun"), cost=pronoun.cost + STRETCH + 1)


def subject_form(pronoun: Phrase) -> str:
    """`he` for he, him and his."""
    return next((form for gender, form in _SUBJECT_FORMS.items() if pronoun.has(gender)), "they")


def unbound(analyses: Iterable[Phrase]) -> OutsideFragmentError:
    """The error for a sentence that has a free variable under every analysis."""
    analyses = list(analyses)
    if donkey := next(filter(None, map(donkey_pronoun, analyses)), None):
        return OutsideFragmentError(
            f"{donkey}. Such donkey anaphora is outside the fragment; make the indefinite a "
            "universal, as in: every donkey that a farmer owns is happy"
        )
    # The pronoun at fault is free in the most analyses.
    free = [pronoun for analysis in analyses for pronoun in _free_pronouns(analysis)]
    pronoun = max(free, key=lambda part: sum(other.position == part.position for other in free))
    if pronoun.gloss == _REFLEXIVE:
        return OutsideFragmentError(
            f"the reflexive “{pronoun.text}” needs a subject in its own clause that agrees with it"
        )
    return OutsideFragmentError(
        f"the pronoun “{pronoun.text}” has nothing here to bind it; use a name, or give it an "
        f"entity, as with `ask --assign {pronoun.gloss}=john`"
    )


def donkey_pronoun(analysis: Phrase) -> str | None:
    """A description of any pronoun that is linked to an indefinite but lies outside its scope."""
    parts = list(analysis.walk())
    for pronoun in _free_pronouns(analysis):
        # Raised above its antecedent, a pronoun is merely unbound: that is no further reading.
        for part in parts[: parts.index(pronoun)]:
            is_antecedent = part.index and pronoun.term == indexed_variable(part.index)
            heads = (part, *part.children[:1])
            if is_antecedent and any(head.has("existential", "numeral") for head in heads):
                return f"“{pronoun.text}” is outside the scope of “{part.text}”"
    return None


def _free_pronouns(analysis: Phrase) -> list[Phrase]:
    free = free_variables(analysis.term) if analysis.term else []
    return [part for part in analysis.walk() if part.rule == "pronoun" and part.term in free]


def precedes_trace(clause: Phrase, index: int) -> bool:
    """Crossover: in "the man that he sees", he is not that man."""
    bound = (part for part in clause.walk() if part.term == indexed_variable(index))
    return next((part.rule for part in bound if not part.children), "") == "pronoun"


def fit_head(noun: Phrase, clause: Phrase) -> bool:
    """Whether the pronouns that a relative clause or a question binds agree with its noun."""
    abstract = next((part for part in (clause, *clause.children) if part.index), None)
    if abstract is None or abstract.rule != "predicate abstraction":
        return True
    forms = {form: gender for gender, form in _SUBJECT_FORMS.items()}
    return all(
        _agree(part.adding(forms[part.gloss]), noun.without(NUMBERS))
        for part in abstract.walk()
        if part.term == indexed_variable(abstract.index) and part.gloss in forms
    )


def _agree(pronoun: Phrase, antecedent: Phrase) -> bool:
    if pronoun.has("plural"):
        return antecedent.has("person") or not antecedent.has("singular")
    if antecedent.features & NUMBERS == {"plural"}:
        return False
    theirs = antecedent.features & GENDERS - {"person"}
    return not theirs or pronoun.has(*theirs)


def _is_referential(phrase: Phrase) -> bool:
    closed = phrase.term is not None and not free_variables(phrase.term)
    return closed and phrase.has("definite") and phrase.has("singular")
