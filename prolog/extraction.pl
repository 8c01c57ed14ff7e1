:- module(extraction, [start_extraction/0, extract/3, dimension_labels/3]).
:- encoding(utf8).
:- set_prolog_flag(optimise, true).
:- use_module(program).
:- use_module(wire, [write_label/1]).

/** <module> The extraction function: which terms a hook makes true of what

Each distinct term gets a number once, so that only integers travel back.
*/

:- dynamic dimensions/2.

%!  start_extraction is det.
%
%   Forget the numbers given so far.

start_extraction :-
    forall(retract(dimensions(_, Trie)), trie_destroy(Trie)).

%!  extract(+Hook:atom, +Coding:atom, -Cells:list(integer)) is det.
%
%   Cells holds Code * 2^32 + Number for each answer to Hook(X, Term), where
%   Number is Term's and Code is X's. Coding is `none` if X is a code already,
%   and otherwise the predicate of module `base` that gives it.

extract(Hook, Coding, Cells) :-
    (   dimensions(Hook, Trie)
    ->  true
    ;   trie_new(Trie),
        assertz(dimensions(Hook, Trie))
    ),
    program_module(Module),
    Goal =.. [Hook, X, Term],
    findall(Cell, cell(Module:Goal, X, Term, Coding, Trie, Cell), Cells).

cell(Goal, X, Term, Coding, Trie, Cell) :-
    call(Goal),
    (   trie_lookup(Trie, Term, Number)
    ->  true
    ;   ground(Term)
    ->  trie_property(Trie, value_count(Number)),
        trie_insert(Trie, Term, Number)
    ;   throw(bad_answer)
    ),
    (   Coding == none, integer(X)
    ->  Cell is X << 32 + Number
    ;   atom(X), Coding \== none, call(base:Coding, X, Code)
    ->  Cell is Code << 32 + Number
    ;   throw(bad_answer)
    ).

%!  dimension_labels(+Hook:atom, -Numbers:list(integer), -Lines:atom) is det.
%
%   Lines holds the label of every term that Hook has given, and Numbers their
%   numbers in the same order.

dimension_labels(Hook, Numbers, Lines) :-
    with_output_to(atom(Lines), findall(Number, written_label(Hook, Number), Numbers)).

written_label(Hook, Number) :-
    dimensions(Hook, Trie),
    trie_gen(Trie, Term, Number),
    write_label(Term),
    nl.
