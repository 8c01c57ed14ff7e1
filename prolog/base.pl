:- module(base,
          [ entity/1, situation/1, in_situation/2,
            type/2, synset/2, attribute/2, relation/3, entity_name/2, box/5, hypernym/2,
            synset_type/2, located/2, refuse/1, repeatable/1, extended/3
          ]).
:- encoding(utf8).
:- set_prolog_flag(optimise, true).

/** <module> The predicates that rule files stand on

The dynamic predicates are a world's facts and WordNet's links. Before a goal
runs, the bridge loads every fact that it can reach, so a fact that is missing
here is false. Labels are only ever arguments. A relation of N places is
relation/N+1. What is stated in a situation has a twin such as attribute_in/3,
which adds the situation as its last argument.
*/

:- dynamic
    entity/1, situation/1, in_situation/2,
    type/2, synset/2, attribute/2, relation/3, entity_name/2, box/5, hypernym/2.

:- meta_predicate located(0, +).

%!  synset_type(+Synset, ?Type) is semidet.
%
%   Type is Synset without its sense: `dog` for `dog.n.01`. A word that
%   WordNet lacks is its own type.

synset_type(Synset, Type) :-
    (   atom(Synset),
        sub_atom(Synset, Before, 3, After, '.n.'),
        sub_atom(Synset, _, After, 0, Sense),
        atom_number(Sense, _)
    ->  sub_atom(Synset, 0, Before, _, Found)
    ;   Found = Synset
    ),
    Type = Found.

%!  located(:Goal, +Place) is nondet.
%
%   Goal, with any error that it raises marked with its Place in a rule file.

located(Goal, Place) :-
    catch(Goal, error(Formal, Context), throw(error(Formal, denota_at(Place, Context)))).

%!  refuse(+Message:atom)
%
%   Raise an error that the user will read as Message.

refuse(Message) :- throw(error(denota(Message), _)).

%!  repeatable(@Term) is det.
%
%   Raise an error if arithmetic on Term could have another value each time.
%   A rule file may not name such a function, but it could build one.

repeatable(Term) :-
    (   varies(Term)
    ->  refuse('random numbers and the clock are not allowed in a rule file, which may only \c
                derive facts from facts. If you trust the file, run it with --trust')
    ;   true
    ).

varies(Term) :-
    callable(Term),
    (   compound(Term)
    ->  compound_name_arity(Term, Name, _)
    ;   Name = Term
    ),
    (   memberchk(Name, [random, random_float, cputime, realtime, real_time])
    ;   compound(Term), arg(_, Term, Argument), varies(Argument)
    ), !.

%!  extended(+Closure, +Arguments:list, -Goal) is det.
%
%   Goal is what call/N would call.

extended(Goal, [], Goal) :- !.
extended(Module:Closure, Arguments, Module:Goal) :- !, extended(Closure, Arguments, Goal).
extended(Closure, Arguments, Goal) :-
    Closure =.. Parts,
    append(Parts, Arguments, All),
    Goal =.. All.
