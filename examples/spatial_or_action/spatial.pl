/** <module> Where things are: relations that begin with a preposition of place
*/

%!  feature(?X, ?Dimension) is nondet.
%
%   A cup on a table has first(on, table); the table has second(on, cup).

feature(X, first(R, Type))  :- relation(R, X, Y), names_place(R), type(Y, Type).
feature(Y, second(R, Type)) :- relation(R, X, Y), names_place(R), type(X, Type).

%!  names_place(+Relation) is semidet.
%
%   on_top_of is spatial. sitting_on is also an action, so it counts as neither.

names_place(Relation) :-
    atomic_list_concat([Word|_], '_', Relation),
    preposition(Word).

preposition(Word) :-
    memberchk(Word, [ on, in, at, by, near, next, beside, behind, under, underneath, beneath,
                      below, above, over, atop, inside, outside, around, between, against,
                      along, alongside, across, beyond ]).
