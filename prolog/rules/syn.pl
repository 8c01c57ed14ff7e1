/** <module> An entity's own types
*/

%!  feature(?X, ?Dimension) is nondet.
%
%   syn(dog) is true of a dog.

feature(X, syn(Type)) :- type(X, Type).
