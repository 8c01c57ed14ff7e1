/** <module> The rows of a space, where no rule file defines target/2
*/

%!  target(?X, ?Row) is nondet.
%
%   An entity is counted into the row of each of its types.

target(X, Type) :- type(X, Type).
