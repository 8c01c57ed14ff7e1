"""What a rule file may call without --trust, and what each such predicate needs to be given.

This is a closed list of predicates whose answers depend on their arguments alone. It is narrower
than `library(sandbox)`, which lets through `assertz`, `random`, the clock, `sleep` and output:
those would change the facts or make a cached result wrong. Every goal is checked before any is run,
and a goal cannot be built at run time.
"""

import re

from denota.engine.terms import Compound, Literal, Term, Var, name_of, subterms
from denota.errors import DenotaError

LIBRARIES = (
    *("aggregate", "apply", "dif", "lists", "ordsets", "pairs"),
    *("solution_sequences", "tabling", "yall"),
)
TABLE_MODES = ("index", "min", "max")

# A name, then a sign for each argument: `+` must be given, `?` need not be, and a digit is a goal
# that lacks so many arguments (`^` for one that may have `Var^` before it). `|` parts two modes.
_TABLE = r"""
    ,/00 ;/00 ->/00 *->/00 \+/0 not/0 !/ true/ fail/ false/ repeat/ once/0 ignore/0 forall/00
    catch/0?0 foreach/00 call/0 call/1? call/2?? call/3??? call/4???? call/5?????
    findall/?0? findall/?0?? bagof/?^? setof/?^? aggregate/?^? aggregate/??^? aggregate_all/?0?
    aggregate_all/??0? distinct/0 distinct/?0 limit/+0 offset/+0 order_by/?0 call_nth/0?
    =/+?|?+ \=/++ ==/++ \==/++ @</++ @>/++ @=</++ @>=/++ compare/?++ dif/++ =@=/++
    subsumes_term/?+ is/?+ </++ >/++ =</++ >=/++ =:=/++ =\=/++ between/++? succ/+?|?+
    plus/++?|+?+|?++ var/+ nonvar/+ atom/+ number/+ integer/+ float/+ atomic/+ compound/+
    callable/+ is_list/+ string/+ ground/+ functor/+??|?++ arg/?+? =../+?|?+ copy_term/+?
    compound_name_arguments/+??|?++ term_variables/+? atom_length/+? atom_concat/++?|??+
    atom_chars/+?|?+ atom_codes/+?|?+ atom_number/+?|?+ atom_string/+?|?+ char_code/+?|?+
    char_type/+? sub_atom/+???? upcase_atom/+? downcase_atom/+? atomic_list_concat/+?
    atomic_list_concat/++?|?++ number_codes/+?|?+ number_string/+?|?+ string_concat/++?|??+
    string_length/+? string_chars/+?|?+ string_codes/+?|?+ string_lower/+? string_upper/+?
    sub_string/+???? split_string/+++? term_hash/+? format/?++
    length/+?|?+ member/?+ memberchk/?+ append/+? append/++?|??+ nth0/?+? nth1/?+? last/+?
    reverse/+?|?+ select/?+?|+?+ selectchk/?+? nextto/??+ delete/++? subtract/++?
    intersection/++? union/++? subset/++ permutation/+?|?+ flatten/+? list_to_set/+? numlist/++?
    sum_list/+? sumlist/+? max_list/+? min_list/+? max_member/?+ min_member/?+ clumped/+?
    sort/+? sort/+++? msort/+? keysort/+? predsort/3+? maplist/1+ maplist/2+?|2?+ maplist/3++?|3??+
    include/1+? exclude/1+? partition/1+?? convlist/2+? foldl/3++? foldl/4+++?
    pairs_keys/+? pairs_values/+? pairs_keys_values/+??|?++ group_pairs_by_key/+?
    transpose_pairs/+? list_to_ord_set/+? ord_memberchk/++ ord_subset/++ ord_union/++?
    ord_subtract/++? ord_intersection/++?
"""
ALLOWED = {
    (name, len(signs.split("|")[0])): signs.split("|")
    for name, _, signs in (entry.rpartition("/") for entry in _TABLE.split())
}

COMMITTING = {"!", "->", "*->", "once", "ignore", "limit", "offset", "call_nth", "order_by"}
COMMITTING |= {"memberchk", "selectchk", "distinct", "var", "nonvar", "\\+", "not", "catch"}
COMMITTING |= {"findall", "bagof", "setof", "aggregate", "aggregate_all", "forall", "foreach"}
"""Predicates whose answers may depend on which of their arguments are given."""

COMPARISONS = ("<", ">", "=<", ">=", "=:=", "=\\=")
EVALUATING = {"is", *COMPARISONS, "sum_list", "sumlist", "max_list", "min_list", "format"}
"""Predicates that do arithmetic on a term, which a rule might have built to hold `random`."""

ORDERS = ("@<", "@>", "@=<", "@>=")
FUNCTIONS = {
    "is",
    "=..",
    "synset_type",
    "length",
    "sort",
    "msort",
    "sum_list",
    *COMPARISONS,
    *ORDERS,
}
"""Predicates that have at most one answer, once they have what they need."""

_TOTAL = {"+", "-", "*", "min", "max", "abs"}
_UNREPEATABLE = ("random_float", "cputime", "realtime", "real_time")
_PLAIN_FORMAT = re.compile(r"(?:[^~\\]|~[0-9]{0,2}[wadqf])*")


def is_pure(name: str, arguments: tuple[Term, ...]) -> bool:
    """Whether a call to one of Prolog's predicates is on the list."""
    match name, arguments:
        case "format", (Compound("atom" | "string", (_,)), str(text) | Literal(text), _):
            return bool(_PLAIN_FORMAT.fullmatch(text))
        case "format", _:
            return False
    return (name, len(arguments)) in ALLOWED and not any(map(_varies, subterms(arguments)))


def cannot_raise(
    name: str, arguments: tuple[Term, ...], numbers: set[Var], atoms: set[Var]
) -> bool:
    """Whether a goal is sure to raise no error, when some variables are numbers and some atoms."""
    match name, arguments:
        case "=..", (Var(), (functor, *_)):
            return isinstance(functor, str) or functor in atoms
        case "member", (_, tuple()):
            return True
        case _ if name in ("is", *COMPARISONS):
            parts = list(subterms(arguments[name == "is" :]))[1:]
            return all(
                name_of(p) in _TOTAL or isinstance(p, int | float) or p in numbers for p in parts
            )
    return name in (*ORDERS, "synset_type")


def _varies(term: Term) -> bool:
    """Whether this is arithmetic with another value each time."""
    return term.name == "random" if isinstance(term, Compound) else term in _UNREPEATABLE


def refusal(what: str) -> DenotaError:
    return DenotaError(
        f"{what} is not allowed in a rule file, which may only derive facts from facts. "
        "If you trust the file, run it with --trust"
    )
