/** <module> Which relations are stated of the same two things
*/

%!  occurrence(?Pair, ?Relation, ?Other) is nondet.
%
%   As a share, a cell is how many of the pairs in Relation are also in Other.

occurrence(X-Y, Relation, Other) :- relation(Relation, X, Y), relation(Other, X, Y).
