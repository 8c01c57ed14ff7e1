/** <module> What an entity is related to, with the relation left out
*/

%!  feature(?X, ?Dimension) is nondet.
%
%   A man who rides a horse has partner('horse.n.01'). One step up, partner('equine.n.01'),
%   lets him share a dimension with a donkey's rider. An entity is its own partner too, so
%   that the man shares one with the horse.

feature(X, partner(Synset)) :- synset(X, Synset).
feature(X, partner(Synset)) :- relation(_, X, Y), synset(Y, Synset).
feature(X, partner(Synset)) :- relation(_, Y, X), synset(Y, Synset).
feature(X, partner(Parent)) :- synset(X, Synset), hypernym(Synset, Parent).
feature(X, partner(Parent)) :- relation(_, X, Y), synset(Y, Synset), hypernym(Synset, Parent).
feature(X, partner(Parent)) :- relation(_, Y, X), synset(Y, Synset), hypernym(Synset, Parent).
