/** <module> Relations, with the other argument left out
*/

%!  feature(?X, ?Dimension) is nondet.
%
%   A man who rides a horse has subject_of(riding); the horse has object_of(riding).

feature(X, subject_of(Relation)) :- relation(Relation, X, _).
feature(Y, object_of(Relation)) :- relation(Relation, _, Y).
