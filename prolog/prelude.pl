/** <module> Derived predicates that every rule file can use

These are loaded as any rule file is, so they work within a situation and show
in proofs. Each answer is given once.
*/

%!  isa(?X, ?Noun) is nondet.
%
%   X is of a sense of Noun, or of anything below one.

isa(X, Noun) :- synset(X, Synset), synset_isa(Synset, Noun).

%!  cooccurs(?X, ?Type) is nondet.
%
%   X shares a situation with another entity, of that Type. The two clauses
%   say the same, each starting from what is known.

cooccurs(X, Type) :-
    nonvar(X),
    in_situation(X, S), in_situation(Y, S), Y \== X, type(Y, Type).
cooccurs(X, Type) :-
    var(X),
    type(Y, Type), in_situation(Y, S), in_situation(X, S), Y \== X.
