/** <module> A user's own rule file, with a join of two relations
*/

%!  feature(?X, ?Dimension) is nondet.
%
%   What X reaches in two steps: a man holding a cup that is on a table has via(holding, on, table).
feature(X, via(First, Second, Type)) :-
    relation(First, X, Y), relation(Second, Y, Z), type(Z, Type).
