/** <module> Attributes
*/

%!  feature(?X, ?Dimension) is nondet.
%
%   att(tall) is true of whatever is said to be tall.

feature(X, att(Attribute)) :- attribute(X, Attribute).
