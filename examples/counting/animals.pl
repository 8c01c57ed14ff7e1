/** <module> What is said of ten kinds of animal
*/

%!  occurrence(?X, ?Kind, ?Attribute) is nondet.
%
%   The witnesses are the animals of which anything is said, so a share leaves out the rest.

occurrence(X, Kind, Attribute) :-
    member(Kind, [bear, bird, cat, cow, dog, elephant, giraffe, horse, sheep, zebra]),
    type(X, Kind),
    attribute(X, Attribute).
