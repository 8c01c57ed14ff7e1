:- module(plain, [rel/0, query/0]).

/** <module> Denota's jobs in plain SWI-Prolog

Each job reads facts.pl and writes its answer, a line for each cell or entity.
*/

:- dynamic type/2, attribute/2, relation/3.

%!  rel is det.
%   Write the row, dimension and count of each cell of the `rel` space.
rel :-
    load_facts,
    findall((Row-Dim)-X, (feature(X, Dim), type(X, Row)), Found),
    sort(Found, Distinct),
    pairs_keys(Distinct, Cells),
    clumped(Cells, Counts),
    forall(member((Row-Dim)-Count, Counts), write_cell(Row, Dim, Count)).

feature(X, dim(R, -, T)) :- relation(R, X, Y), type(Y, T).
feature(Y, dim(R, T, -)) :- relation(R, X, Y), type(X, T).

write_cell(Row, dim(R, A, B), Count) :-
    format("~a ~a(~a,~a) ~d~n", [Row, R, A, B, Count]).

%!  query is det.
%   Write each entity that is on a building.
query :-
    load_facts,
    findall(X, (relation(on, X, Y), type(Y, building)), Found),
    sort(Found, Entities),
    forall(member(X, Entities), writeln(X)).

% Several times faster than consult/1, which expands and records each clause.
load_facts :-
    open('facts.pl', read, In),
    repeat,
    read(In, Fact),
    (   Fact == end_of_file
    ->  !, close(In)
    ;   assertz(Fact), fail
    ).
