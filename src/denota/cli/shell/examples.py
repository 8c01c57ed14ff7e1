"""The shell's help: examples that work, in this order, on the example world."""

from denota.errors import DenotaError
from denota.files.tables import Table

TOPICS = {
    "basics": [
        ("on(X, building)", "a formula's denotation"),
        ("why 1058507", "why that is, or is not, one of the answers"),
        ("riding(X, Y)", "pairs"),
        ("count Y", "the last answers by Y's type"),
        ("all x.(sign(x) -> black(x))", "a truth value"),
        ("why", "a witness, a counterexample or a proof"),
        ("which women ride a horse", "English"),
        ("rider(X) :- riding(X, horse).", "define a word"),
        ("words", "the vocabulary; Tab completes it"),
        ("in S1", "ask within one situation; `in` alone leaves it"),
    ],
    "logic": [
        ("sign(X), not black(X)", "and, not; also ; -> <-> and & | - and ∧ ∨ ¬"),
        ("orange.n(X)", "the noun alone; orange.a is the attribute"),
        ("isa(X, animal)", "anything under a noun in WordNet"),
        ("cooccurs(X, tree)", "in a situation with a tree"),
        ("most x.(dog(x), brown(x))", "also no, the, exactly 2, at least 2"),
        ("|{X : dog(X)}|", "a set's size"),
        ("dog(X) |= isa(X, animal)", "entailment, or how nearly it holds"),
        ("proposition riding(man, horse)", "the situations where it is true"),
        ("why on(1058507, building)", "explain any formula"),
    ],
    "counting": [
        ("N = |{x | type(x, T)}|", "a number for each type"),
        ("top 5 by -N", "the five greatest; `order -N,T` sorts them all"),
        ("plan", "what ran as joins, and what in Prolog"),
        ("|{x | dog(x) & black(x)}| / |{x | dog(x)}|", "a share"),
        ("why", "the members that were counted"),
    ],
    "english": [
        ("every rider wears a helmet", "each reading, with its value"),
        ("why", "why each reading has that value"),
        ("derive", "the tree, with types, λ-terms and denotations"),
        ("reduce", "the same with every β-reduction"),
        (r"reduce (\x.dog(x))(fido)", "a λ-term, step by step"),
        ("ask fido chases felix", "English, whatever it looks like"),
    ],
    "exploring": [
        ("words relation", "also type, attribute, value and rule"),
        ("words board", "the words that hold these letters"),
        ("show fido", "an entity"),
        ("show S1", "a situation"),
        ("count wearing(man, X)", "a formula's answers by type"),
        ("more", "the next page; so does Enter"),
        ("save worn.csv", "the whole of the last table; also .md, .tex"),
    ],
    "rules": [
        ("pet(X) :- dog(X) ; cat(X).", "a rule goes on until its full stop"),
        ("define likes(mary, fido).", "a clause with no body"),
        (":- extends(on/2).", "let your clauses add to a word of the world"),
        ("load rel", "a rule file: yours, or a shipped one"),
        ("reload", "read edited rule files and worlds again"),
        ("rules", "what is loaded and defined"),
        ("forget pet", "a word or a file; alone, the latest"),
    ],
}


def help_text(topic: str) -> str:
    """The examples on a topic, or those that use a command."""
    everything = (example for examples in TOPICS.values() for example in examples)
    chosen = TOPICS.get(topic or "basics") or [e for e in everything if e[0].split()[0] == topic]
    more = f"More: help {', '.join(list(TOPICS)[1:])}."
    if not chosen:
        raise DenotaError(f"there is no help on {topic!r}. {more}")
    table = Table(["Type", "For"], dict(chosen).items()).text()
    return f"{table}\n\n{more} Ctrl-C stops a query; quit leaves."
