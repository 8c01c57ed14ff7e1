/** <module> Who rides what, and what they wear

A definition may not take a label's name unless it says `extends` or `overrides`. Visual Genome
has a great many labels (`rider`, `human`, `mounted_on`), so these have names that no label has.
*/

%!  person_rides(?Person, ?Mount) is nondet.
person_rides(X, Mount) :- riding(X, Mount), isa(X, person).

%!  rider_wears(?Person, ?Mount, ?Thing) is nondet.
rider_wears(X, Mount, Thing) :- person_rides(X, Mount), wearing(X, Thing).

%!  feature(?Mount, ?Dimension) is nondet.
%
%   In a space, a mount is described by what its riders wear.
feature(Mount, ridden_in(Type)) :- rider_wears(_, Mount, Thing), type(Thing, Type).
