/** <module> Each word as the set of situations that it is true in

After the visual denotations of Young, Lai, Hodosh and Hockenmaier (2014).
*/

%!  occurrence(?S, ?Word, ?S) is nondet.
%
%   The row of dog has a 1 for each situation with a dog in it. So have att(black) and
%   rel(riding) for each in which that is said of something.

occurrence(S, Type, S) :- in_situation(X, S), type(X, Type).
occurrence(S, att(Attribute), S) :- holds(S, attribute(_, Attribute)).
occurrence(S, rel(Relation), S) :- holds(S, relation(Relation, _, _)).
