/** <module> Derived predicates that every rule file and query can use

These are loaded and planned as any rule file is, so they work within a
situation and show in proofs. sense(Noun, Synset) is WordNet's list of senses.
*/

%!  inherited_hypernym(?Synset, ?Above) is nondet.
%
%   The transitive closure of hypernym/2.

inherited_hypernym(Synset, Above) :- hypernym(Synset, Above).
inherited_hypernym(Synset, Above) :- hypernym(Synset, Parent), inherited_hypernym(Parent, Above).

%!  synset_isa(?Synset, ?Noun) is nondet.
%
%   Synset is a sense of Noun, or is below one.

synset_isa(Synset, Noun) :- sense(Noun, Synset).
synset_isa(Synset, Noun) :- hypernym(Synset, Parent), synset_isa(Parent, Noun).

%!  isa(?X, ?Noun) is nondet.
%
%   X is of a sense of Noun, or of anything below one.

isa(X, Noun) :- synset(X, Synset), synset_isa(Synset, Noun).

%!  synset_isa_sense(?Synset, ?Sense) is nondet.
%!  isa_sense(?X, ?Sense) is nondet.
%
%   What synset_isa/2 and isa/2 mean when the noun is one sense: 'feline.n.01'.

synset_isa_sense(Sense, Sense).
synset_isa_sense(Synset, Sense) :- inherited_hypernym(Synset, Sense).

isa_sense(X, Sense) :- synset(X, Synset), synset_isa_sense(Synset, Sense).

%!  shares_situation(?X, ?Y) is nondet.
%
%   This is what cooccurs/2 means when it is given a word, as in cooccurs(X, bike).

shares_situation(X, Y) :- in_situation(X, S), in_situation(Y, S), Y \== X.

%!  cooccurs(?X, ?Type) is nondet.
%
%   X shares a situation with another entity, of that Type.

cooccurs(X, Type) :- shares_situation(X, Y), type(Y, Type).
