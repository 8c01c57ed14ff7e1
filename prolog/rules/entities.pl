/** <module> Each entity as a row of its own, for a graph that has no types
*/

%!  target(?X, ?Row) is nondet.
%
%   The row `aspirin` counts the entity aspirin alone.

target(X, X) :- entity(X).

%!  feature(?X, ?Dimension) is nondet.
%
%   If aspirin treats pain, it has treats(-,pain), and pain has treats(aspirin,-).

feature(X, Dimension) :- relation(R, X, Y), Dimension =.. [R, -, Y].
feature(Y, Dimension) :- relation(R, X, Y), Dimension =.. [R, X, -].
