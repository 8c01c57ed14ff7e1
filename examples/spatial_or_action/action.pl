/** <module> What things do, and what is done to them
*/

%!  feature(?X, ?Dimension) is nondet.
%
%   A man riding a horse has agent(riding, horse); the horse has patient(riding, man).

feature(X, agent(R, Type))   :- relation(R, X, Y), names_action(R), type(Y, Type).
feature(Y, patient(R, Type)) :- relation(R, X, Y), names_action(R), type(X, Type).

%!  names_action(+Relation) is semidet.
%
%   The relation begins with a verb of doing. Verbs of posture and of having are left out.

names_action(Relation) :-
    atomic_list_concat([Word|_], '_', Relation),
    verb_of_doing(Word).

verb_of_doing(Word) :-
    memberchk(Word, [ wearing, wears, holding, holds, riding, rides, carrying, carries, eating,
                      eats, drinking, watching, looking, playing, using, flying, swinging,
                      crossing, touching, pulling, pushing, hitting, catching, throwing, kicking,
                      cutting, reading, feeding, chasing, driving, walking, running, swimming,
                      surfing, skiing, grazing, talking, making, taking ]).
