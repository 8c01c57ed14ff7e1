:- module(program, [install/4, uninstall/0, program_module/1, rule/4, forget_derived/0]).
:- encoding(utf8).
:- use_module(base).

/** <module> The rule set that a worker holds

Clauses arrive as text, already expanded and checked. Each set gets a new module.
*/

%!  program_module(-Module) is semidet.

%!  rule(?Head, ?Written, ?Proof, ?Place) is nondet.
%
%   A clause as proofs see it: Written is its head as typed, Proof its body in
%   the notation of module `proof`, and Place is at(File, Line).

:- dynamic program_module/1, rule/4.

%!  install(+Directives:list, +Clauses:list, +Rules:list, +Links:list) is det.
%
%   Replace the rule set. Directives are before(Text) or after(Text) the clauses.

install(Directives, Clauses, Rules, Links) :-
    uninstall,
    flag(program_modules, N, N + 1),
    atom_concat(rules_, N, Module),
    add_import_module(Module, base, start),
    assertz(program_module(Module)),
    forall(base:element([Synset, Parent], Links), assertz(base:added_link(Synset, Parent))),
    forall(text_in(before(Text), Text, Directives, Goal), Module:Goal),
    forall(text_in(Text, Text, Clauses, Clause), assertz(Module:Clause)),
    forall(text_in(Text, Text, Rules, Rule), assertz(Rule)),
    forall(text_in(after(Text), Text, Directives, Goal), Module:Goal).

text_in(Item, Text, Items, Term) :-
    base:element(Item, Items),
    term_string(Term, Text).

%!  uninstall is det.

uninstall :-
    abolish_all_tables,
    forget_remembered,
    forall(( retract(program_module(Module)),
             current_predicate(Module:Name/Arity),
             functor(Head, Name, Arity),
             predicate_property(Module:Head, dynamic),
             \+ predicate_property(Module:Head, imported_from(_))
           ),
           retractall(Module:Head)),
    retractall(rule(_, _, _, _)),
    retractall(base:added_link(_, _)).

%!  forget_derived is det.
%
%   Drop what the rule set's tables hold, which is due when facts are removed.

forget_derived :-
    forget_remembered,
    forall(program_module(Module), abolish_module_tables(Module)).
