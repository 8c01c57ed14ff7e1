/** <module> Relations, with the other argument replaced by its type
*/

%!  feature(?X, ?Dimension) is nondet.
%
%   A sign on a building has on(-,building); the building has on(sign,-).

feature(X, Dimension) :- relation(R, X, Y), type(Y, Type), Dimension =.. [R, -, Type].
feature(Y, Dimension) :- relation(R, X, Y), type(X, Type), Dimension =.. [R, Type, -].
