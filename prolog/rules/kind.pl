/** <module> Everything that an entity is, up to the top of WordNet
*/

%!  feature(?X, ?Dimension) is nondet.
%
%   kind('dog.n.01'), kind('canine.n.02') and kind('animal.n.01') are true of a dog.

feature(X, kind(Synset)) :- synset(X, Synset).
feature(X, kind(Above)) :- synset(X, Synset), inherited_hypernym(Synset, Above).
