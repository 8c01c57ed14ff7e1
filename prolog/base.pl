:- module(base,
          [ entity/1, situation/1, in_situation/2,
            type/2, synset/2, attribute/2, relation/3, entity_name/2, box/5,
            hypernym/2, inherited_hypernym/2, synset_isa/2, synset_type/2,
            each_once/2, located/2, given/2, remembered/1, forget_remembered/0
          ]).
:- encoding(utf8).
:- set_prolog_flag(optimise, true).

/** <module> The predicates that rule files stand on

The dynamic predicates are a world's facts and WordNet's links. Before a goal
runs, the bridge loads every fact that it can reach, so a fact that is missing
here is false. Labels are only ever arguments. A relation of N places is
relation/N+1. For holds/2, each has a twin such as attribute_in/3, which adds a
situation as its last argument.
*/

:- dynamic
    entity/1, situation/1, in_situation/2,
    type/2, synset/2, attribute/2, relation/3, entity_name/2, box/5,
    wordnet_link/2, added_link/2, noun_synset/2, known_type/2, memory/1.

:- meta_predicate each_once(?, 0), located(0, +), remembered(0).

%!  each_once(?Template, :Goal) is nondet.
%
%   Goal, with each instance of Template given once, in standard order.

each_once(Template, Goal) :-
    (   ground(Template)
    ->  \+ \+ Goal
    ;   findall(Template, Goal, Instances),
        sort(Instances, Distinct),
        element(Template, Distinct)
    ).

% member/2, without the wait for library(lists).
element(Item, [First|Rest]) :- element(Rest, First, Item).

element(_, Item, Item).
element([Next|Rest], _, Item) :- element(Rest, Next, Item).

%!  remembered(:Goal) is nondet.
%
%   Goal, which must be pure, run once for each variant of it.

remembered(Goal) :-
    term_attvars(Goal, [_|_]), !,
    call(Goal).
remembered(Goal) :-
    ( memory(Trie) -> true ; trie_new(Trie), assertz(memory(Trie)) ),
    term_variables(Goal, Variables),
    (   trie_lookup(Trie, Goal, Answers)
    ->  true
    ;   findall(Variables, Goal, Answers),
        trie_insert(Trie, Goal, Answers)
    ),
    element(Variables, Answers).

%!  forget_remembered is det.

forget_remembered :- forall(retract(memory(Trie)), trie_destroy(Trie)).

%!  given(@Value, +Name:atom) is det.
%
%   Raise an error unless the caller has given the variable Name a value.

given(Value, Name) :-
    (   nonvar(Value)
    ->  true
    ;   format(atom(Message), 'this rule tests ~w, so an earlier goal must give it a value', [Name]),
        throw(error(denota(Message), _))
    ).

%!  located(:Goal, +Place) is nondet.
%
%   Goal, with any error that it raises marked with its Place in a rule file.

located(Goal, Place) :-
    catch(Goal, error(Formal, Context), throw(error(Formal, denota_at(Place, Context)))).

%!  hypernym(?Synset, ?Parent) is nondet.
%
%   Parent is immediately above Synset, in WordNet or by a rule file's link.

hypernym(Synset, Parent) :- wordnet_link(Synset, Parent).
hypernym(Synset, Parent) :- added_link(Synset, Parent).

%!  inherited_hypernym(?Synset, ?Above) is nondet.
%
%   The transitive closure of hypernym/2.

inherited_hypernym(Synset, Above) :-
    (   nonvar(Synset)
    ->  all_above(Synset, All),
        element(Above, All)
    ;   each_once(Synset-Above, below(Above, Synset))
    ).

:- table all_above/2, above/2, below/2, synset_isa/2.

all_above(Synset, All) :- setof(Above, above(Synset, Above), All).

above(Synset, Above) :- hypernym(Synset, Above).
above(Synset, Above) :- above(Synset, Middle), hypernym(Middle, Above).

below(Synset, Below) :- hypernym(Below, Synset).
below(Synset, Below) :- below(Synset, Middle), hypernym(Below, Middle).

%!  synset_isa(?Synset, ?Noun) is nondet.
%
%   Synset is a sense of Noun, or is below one. A given Noun may be a synset.

synset_isa(Synset, Noun) :-
    (   nonvar(Synset)
    ->  ( Sense = Synset ; inherited_hypernym(Synset, Sense) ),
        ( noun_synset(Noun, Sense) ; Noun == Sense )
    ;   ( noun_synset(Noun, Sense) ; atom(Noun), Sense = Noun ),
        ( Synset = Sense ; below(Sense, Synset) )
    ).

%!  synset_type(+Synset, ?Type) is semidet.
%
%   Type is Synset without its sense: `dog` for `dog.n.01`. A word that
%   WordNet lacks is its own type.

synset_type(Synset, Type) :-
    atom(Synset),
    known_type(Synset, Known), !,
    Type = Known.
synset_type(Synset, Type) :-
    given(Synset, 'the first argument of synset_type/2'),
    (   sub_atom(Synset, Before, 3, After, '.n.'),
        sub_atom(Synset, _, After, 0, Sense),
        atom_number(Sense, _)
    ->  sub_atom(Synset, 0, Before, _, Found)
    ;   Found = Synset
    ),
    assertz(known_type(Synset, Found)),
    Type = Found.
