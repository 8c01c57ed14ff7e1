/** <module> Immediate hypernyms
*/

%!  feature(?X, ?Dimension) is nondet.
%
%   hyp(canine) is true of a dog. Every parent counts, instance links too.

feature(X, hyp(Type)) :-
    synset(X, Synset), hypernym(Synset, Parent), synset_type(Parent, Type).
