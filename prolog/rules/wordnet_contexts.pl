/** <module> The company that a word keeps in WordNet's entries
*/

:- include(wordnet).
:- table evened/4, concerns/4, common/3.

%!  occurrence(?Witness, ?Word, ?Dimension, ?Amount) is nondet.
%
%   context(sled) counts for dog, since both are in the entry of 'sled_dog.n.01'.
%   A word counts for less in a longer entry.

occurrence(Path-Place, Word, context(Other), Amount) :-
    evened(Word, Path, Synset, Amount), common(Synset, Place, Other).

evened(Word, Path, Synset, Amount) :-
    concerns(Word, Path, Synset, Weight),
    aggregate_all(count, entry(Synset, _, _), Length),
    Amount is Weight / sqrt(Length).

%!  concerns(?Word, ?Path, ?Synset, ?Weight) is nondet.
%
%   The entries that use a word, that define it, or that are next to one of those.

concerns(Word, Place-Synset, Synset, 1) :- used(Word, Place, Synset).
concerns(Word, in_definition-Synset-Link-Above, Above, 0.5) :-
    used(Word, in_definition, Synset), kind(Link, broader), relation(Link, Synset, Above).
concerns(Word, Sense, Sense, Weight) :- meaning(Word, Sense, Use), Weight is 2 * Use.
concerns(Word, Sense-Link-To, To, Weight) :-
    meaning(Word, Sense, Use),
    strength(Kind, Strength), kind(Link, Kind), relation(Link, Sense, To),
    Weight is Use * Strength.

used(Word, Place, Synset) :- entry(Synset, Place, Word), Place \== name.

% Only words that glosses use five times or more are dimensions.
common(Synset, Place, Word) :-
    entry(Synset, Place, Word), aggregate_all(count, used(Word, _, _), Uses), Uses >= 5.

strength(narrower, 1.0).
strength(in_field, 1.0).
strength(broader,  0.5).
strength(alike,    0.5).
strength(part,     0.5).
strength(whole,    0.5).
