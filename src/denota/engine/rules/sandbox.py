"""What a rule file may call without --trust.

This is a closed list of predicates whose answers depend on their arguments alone. It is narrower
than `library(sandbox)`, which lets through `assertz`, `random`, the clock, `sleep` and output:
those would change the facts or make a cached result wrong. Every goal is checked before any is run,
and a goal cannot be built at run time.
"""

import re

from denota.engine.terms import Compound, Literal, Term, subterms
from denota.errors import DenotaError

LIBRARIES = (
    *("aggregate", "apply", "dif", "lists", "ordsets", "pairs"),
    *("solution_sequences", "tabling", "yall"),
)
TABLE_MODES = ("index", "min", "max")

_ALLOWED = r"""
    ,/2 ;/2 ->/2 *->/2 \+/1 not/1 !/0 true/0 fail/0 false/0 once/1 ignore/1 forall/2 catch/3
    foreach/2
    repeat/0 call/1 call/2 call/3 call/4 call/5 call/6
    findall/3 findall/4 bagof/3 setof/3 aggregate/3 aggregate/4 aggregate_all/3 aggregate_all/4
    distinct/1 distinct/2 limit/2 offset/2 order_by/2 call_nth/2
    =/2 \=/2 ==/2 \==/2 @</2 @>/2 @=</2 @>=/2 compare/3 dif/2 =@=/2 subsumes_term/2
    is/2 </2 >/2 =</2 >=/2 =:=/2 =\=/2 between/3 succ/2 plus/3
    var/1 nonvar/1 atom/1 number/1 integer/1 float/1 atomic/1 compound/1 callable/1 is_list/1
    string/1 ground/1 functor/3 arg/3 =../2 copy_term/2 compound_name_arguments/3 term_variables/2
    atom_length/2 atom_concat/3 atom_chars/2 atom_codes/2 atom_number/2 atom_string/2 char_code/2
    char_type/2 sub_atom/5 upcase_atom/2 downcase_atom/2 atomic_list_concat/2 atomic_list_concat/3
    number_codes/2 number_string/2 string_concat/3 string_length/2 string_chars/2 string_codes/2
    string_lower/2 string_upper/2 sub_string/5 split_string/4 term_hash/2
    length/2 member/2 memberchk/2 append/2 append/3 nth0/3 nth1/3 last/2 reverse/2 select/3
    selectchk/3 nextto/3 delete/3 subtract/3 intersection/3 union/3 subset/2 permutation/2
    flatten/2 list_to_set/2 numlist/3 sum_list/2 sumlist/2 max_list/2 min_list/2 max_member/2
    min_member/2 clumped/2 sort/2 sort/4 msort/2 keysort/2 predsort/3
    maplist/2 maplist/3 maplist/4 include/3 exclude/3 partition/4 convlist/3 foldl/4 foldl/5
    pairs_keys/2 pairs_values/2 pairs_keys_values/3 group_pairs_by_key/2 transpose_pairs/2
    list_to_ord_set/2 ord_memberchk/2 ord_subset/2 ord_union/3 ord_subtract/3 ord_intersection/3
"""
ALLOWED = frozenset(
    (name, int(arity)) for name, _, arity in (entry.rpartition("/") for entry in _ALLOWED.split())
)

_UNREPEATABLE_NUMBERS = ("random_float", "cputime", "realtime", "real_time")
_PLAIN_FORMAT = re.compile(r"(?:[^~\\]|~[0-9]{0,2}[wadqf])*")


def is_pure(name: str, arguments: tuple[Term, ...]) -> bool:
    """Whether a call to one of Prolog's predicates is on the list."""
    match name, arguments:
        case "format", (Compound("atom" | "string", (_,)), str(text) | Literal(text), _):
            return bool(_PLAIN_FORMAT.fullmatch(text))
    return (name, len(arguments)) in ALLOWED and not any(map(_varies, subterms(arguments)))


def _varies(term: Term) -> bool:
    """Whether this is arithmetic with another value each time."""
    return term.name == "random" if isinstance(term, Compound) else term in _UNREPEATABLE_NUMBERS


def refusal(what: str) -> DenotaError:
    return DenotaError(
        f"{what} is not allowed in a rule file, which may only derive facts from facts. "
        "If you trust the file, run it with --trust"
    )
