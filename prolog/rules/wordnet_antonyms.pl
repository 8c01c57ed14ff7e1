/** <module> What a word is, and what it is not

Opposites share most of their links and glosses. Here they point away from each other.
*/

:- include(wordnet).
:- table leans/4.

%!  occurrence(?Path, ?Word, ?Dimension, ?Amount) is nondet.
%
%   pole('hot.a.01') counts for hot and scorching, and against cold and chilly.

occurrence(Path, Word, pole(Synset), Amount) :- leans(Word, Path, Synset, Amount).
occurrence(Path-antonym-Opposite, Word, pole(Opposite), Amount) :-
    leans(Word, Path, Synset, Leaning),
    relation(antonym, Synset, Opposite),
    Amount is -2 * Leaning.

leans(Word, Sense, Sense, Weight) :- meaning(Word, Sense, Weight).
leans(Word, Sense-Link-To, To, Leaning) :-
    meaning(Word, Sense, Weight),
    strength(Kind, Strength), link(Sense, Link, Kind, To, Share),
    Leaning is Weight * Strength * Share.

strength(derived, 0.5).
strength(alike,   0.3).
strength(broader, 0.15).
