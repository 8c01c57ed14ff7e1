/** <module> The synsets that a word leads to in WordNet
*/

:- include(wordnet).
:- table one_step/4, two_steps/4, step/4.

%!  occurrence(?Path, ?Word, ?Dimension, ?Amount) is nondet.
%
%   linked('puppy.n.01') counts for dog, by the path 'dog.n.01'-hyponym-'puppy.n.01'.
%   A path takes up to two steps down or across, and after two it may take one up.

occurrence(Sense, Word, linked(Sense), Amount) :- meaning(Word, Sense, Amount).
occurrence(Path, Word, linked(Synset), Amount) :- one_step(Word, Path, Synset, Amount).
occurrence(Path, Word, linked(Synset), Amount) :- two_steps(Word, Path, Synset, Amount).
occurrence(Path-Link-Above, Word, linked(Above), Amount) :-
    two_steps(Word, Path, Synset, Before),
    link(Synset, Link, broader, Above, Share),
    Amount is Before * Share / 2.

one_step(Word, Sense-Link-To, To, Amount) :-
    meaning(Word, Sense, Before), step(Sense, Link, To, Weight), Amount is Before * Weight.

two_steps(Word, Path-Link-To, To, Amount) :-
    one_step(Word, Path, From, Before), step(From, Link, To, Weight), Amount is Before * Weight.

step(From, Link, To, Weight) :-
    strength(Kind, Strength), link(From, Link, Kind, To, Share), Weight is Strength * Share.

% A scale is left out: temperature would join hot to cold.
strength(derived,  0.8).
strength(narrower, 0.6).
strength(alike,    0.3).
