:- module(satisfaction, [denotation/4]).
:- encoding(utf8).
:- set_prolog_flag(optimise, true).
:- use_module(base, [each_once/2, remembered/1, forget_remembered/0]).

/** <module> Satisfaction

A formula's variables are Prolog's, so their bindings are the assignment. The
planner has rewritten every other connective and quantifier into the ones here,
and has ordered each conjunction so that negations, counts and comparisons meet
only bound variables. That makes negation as failure classical negation.
*/

%!  sat(+Formula) is nondet.
%
%   Formula is true under the assignment, which sat/1 may extend.

sat(true).
sat(false)                 :- fail.
sat(atom(Fact))            :- call(Fact).
sat(equal(X, Y))           :- X = Y.
sat(not(F))                :- \+ sat(F).
sat(and(F, G))             :- sat(F), sat(G).
sat(or(F, G))              :- ( sat(F) ; sat(G) ).
sat(exists(Free, F))       :- each_once(Free, sat(F)).
sat(size(Members, F, N))   :- findall(Members, sat(F), All), sort(All, Set), length(Set, N).
sat(compare(Order, M, N))  :- call(Order, M, N).
sat(remembered(F))         :- remembered(sat(F)).

%!  denotation(+Variables:list, +Formula, +Most:integer, -Rows:list(list)) is det.
%
%   Rows are the values of Variables that satisfy Formula, perhaps with
%   repeats. The search stops at Most of them.

denotation(Variables, Formula, Most, Rows) :-
    forget_remembered,
    once(findnsols(Most, Variables, sat(Formula), Rows)).
