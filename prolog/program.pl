:- module(program, [install/1, uninstall/0, program_module/1]).
:- encoding(utf8).
:- use_module(base, []).

/** <module> The rules that a worker holds

Clauses arrive as text, already checked and planned, when a goal first needs
them. They go into one module, which is replaced when the worker is reset.
*/

:- dynamic held_in/1.

%!  program_module(-Module) is det.

program_module(Module) :- held_in(Module), !.
program_module(Module) :-
    flag(program_modules, N, N + 1),
    atom_concat(rules_, N, Module),
    add_import_module(Module, base, start),
    Module:import(satisfaction:sat/1),
    assertz(held_in(Module)).

%!  install(+Text) is semidet.
%
%   Add the clauses in Text and run its directives. Fails if a directive does.

install(Text) :-
    program_module(Module),
    setup_call_cleanup(open_string(Text, In), install_terms(In, Module), close(In)).

install_terms(In, Module) :-
    read_term(In, Term, []),
    (   Term == end_of_file
    ->  true
    ;   ( Term = (:- Directive) -> once(Module:Directive) ; assertz(Module:Term) ),
        install_terms(In, Module)
    ).

%!  uninstall is det.

uninstall :-
    abolish_all_tables,
    forall(( retract(held_in(Module)),
             current_predicate(Module:Name/Arity),
             functor(Head, Name, Arity),
             predicate_property(Module:Head, dynamic),
             \+ predicate_property(Module:Head, imported_from(_))
           ),
           retractall(Module:Head)).
