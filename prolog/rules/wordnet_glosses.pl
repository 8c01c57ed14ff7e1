/** <module> The words with which WordNet defines a word and its neighbours
*/

:- include(wordnet).
:- table evened/4, near/4, defining/3.

%!  occurrence(?Witness, ?Word, ?Dimension, ?Amount) is nondet.
%
%   gloss(mammal) counts for dog, since it is in the definition of the hypernym
%   'canine.n.02'. A word counts for less in a longer entry.

occurrence(Path-Place, Word, gloss(Other), Amount) :-
    evened(Word, Path, Synset, Amount), defining(Synset, Place, Other).

evened(Word, Path, Synset, Amount) :-
    near(Word, Path, Synset, Nearness),
    aggregate_all(count, defining(Synset, _, _), Length),
    Amount is Nearness / sqrt(Length).

defining(Synset, Place, Word) :- entry(Synset, Place, Word), Place \== in_example.

near(Word, Sense, Sense, Weight) :- meaning(Word, Sense, Weight).
near(Word, Sense-Link-To, To, Nearness) :-
    meaning(Word, Sense, Weight),
    strength(Kind, Strength), link(Sense, Link, Kind, To, Share),
    Nearness is Weight * Strength * Share.
near(Word, Sense-Up-Parent-Again-Above, Above, Nearness) :-
    meaning(Word, Sense, Weight),
    link(Sense, Up, broader, Parent, First), link(Parent, Again, broader, Above, Second),
    Nearness is Weight * First * Second / 2.

strength(alike,    1.5).
strength(narrower, 1.0).
strength(part,     1.0).
strength(derived,  0.7).
strength(scale,    0.7).
strength(broader,  0.6).
strength(implied,  0.3).
strength(whole,    0.2).
