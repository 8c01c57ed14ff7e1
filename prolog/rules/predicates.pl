/** <module> A row for every one-place predicate
*/

%!  target(?X, ?Row) is nondet.
%
%   Rows for types, attributes, relations and hypernyms. No dimensions.

target(X, Type) :- type(X, Type).
target(X, att(Attribute)) :- attribute(X, Attribute).
target(X, Row) :- relation(R, X, Y), type(Y, Type), Row =.. [R, -, Type].
target(Y, Row) :- relation(R, X, Y), type(X, Type), Row =.. [R, Type, -].
target(X, hyp(Type)) :-
    synset(X, Synset), hypernym(Synset, Parent), synset_type(Parent, Type).
