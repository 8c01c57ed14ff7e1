/** <module> What the rule files about WordNet share

They count the world `wordnet`. This one makes no dimensions: the others include it.
Their weights were chosen on MEN's dev split and on SimVerb without SimLex's pairs.
*/

% A tabled helper is derived once, however many rules call it.
:- table meaning/3, link/5, entry/3.

%!  meaning(?Word, ?Synset, ?Weight) is nondet.
%
%   A word's commonest sense weighs 1. The others weigh less, the later WordNet
%   lists them and the less often its corpus uses them.

meaning(Word, Synset, Weight) :-
    use(Word, Synset, Use),
    aggregate_all(max(Other), use(Word, _, Other), Most),
    Weight is Use / Most.

use(Word, Synset, Use) :-
    value(sense_count, Id, Synset, Count),
    value(sense_number, Id, Synset, Number),
    type(Id, Word),
    Use is sqrt((Count + 1) / Number).

%!  link(?From, ?Link, ?Kind, ?To, ?Share) is nondet.
%
%   One of a hundred hyponyms says less about a synset than an only one does.

link(From, Link, Kind, To, Share) :-
    kind(Link, Kind),
    relation(Link, From, To),
    aggregate_all(count, relation(Link, From, _), Number),
    Share is 1 / sqrt(Number).

%!  kind(?Link, ?Kind) is nondet.
%
%   Links that are weighed alike.

kind(hypernym,          broader).
kind(instance_hypernym, broader).
kind(hyponym,           narrower).
kind(similar_to,        alike).
kind(also_see,          alike).
kind(verb_group,        alike).
kind(derivation,        derived).
kind(pertainym,         derived).
kind(participle,        derived).
kind(attribute_value,   scale).
kind(entailment,        implied).
kind(cause,             implied).
kind(part_meronym,      part).
kind(member_meronym,    part).
kind(substance_meronym, part).
kind(part_holonym,      whole).
kind(member_holonym,    whole).
kind(substance_holonym, whole).
kind(in_topic_domain,   in_field).

%!  entry(?Synset, ?Place, ?Word) is nondet.
%
%   The words of a synset's entry: its names, and the words of its definition, of its
%   examples, and of those names that are compounds.

entry(Synset, name, Word) :- value(sense_number, Id, Synset, _), type(Id, Word).
entry(Synset, Place, Word) :- place(Place), relation(Place, Id, Synset), type(Id, Word).

place(in_definition).
place(in_example).
place(in_compound).
