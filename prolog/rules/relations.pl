/** <module> A row for each relation, by the types that it links
*/

%!  occurrence(?Fact, ?Relation, ?Dimension) is nondet.
%
%   A man who rides a horse gives the row of riding subj(man) and obj(horse). Facts are
%   counted, not entities, so whatever else the man does is no part of that row.

occurrence(fact(R, X, Y), R, subj(Type)) :- relation(R, X, Y), type(X, Type).
occurrence(fact(R, X, Y), R, obj(Type)) :- relation(R, X, Y), type(Y, Type).
