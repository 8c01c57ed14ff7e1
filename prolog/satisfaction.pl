:- module(satisfaction, [sat/1, denotation/3]).
:- encoding(utf8).
:- set_prolog_flag(optimise, true).
:- use_module(base, []).
:- use_module(program, [program_module/1]).

/** <module> Satisfaction: the meaning of the core language

A formula's variables are Prolog's, so their bindings are the assignment.
Queries, rule bodies and English have all been rewritten into the forms here.
The planner has ordered each conjunction so that negations, counts and choices
meet only bound variables, which makes negation as failure classical negation.
*/

%!  sat(+Formula) is nondet.
%
%   Formula is true under the assignment, which sat/1 may extend.

sat(fact(Fact))            :- base:Fact.
sat(rule(Goal))            :- program_module(Module), call(Module:Goal).
sat(equal(X, Y))           :- X = Y.
sat(not(F))                :- \+ sat(F).
sat(and(Fs))               :- all(Fs).
sat(or(Fs))                :- element(F, Fs), sat(F).
sat(exists(Id, Free, F))   :- remembered(Id, Free, F, Instances), element(Free, Instances).
sat(nth(N, F))             :- term_variables(F, Vs), findall(Vs, sat(F), All), nth(N, All, 0, Vs).
sat(count(_, Answers, N))  :- values([], Answers, Values), length(Values, N).
sat(sum(V, Answers, Sum))  :- values(V, Answers, Values), msort(Values, Up), total(Up, 0, Sum).
sat(bag(V, Answers, List)) :- values(V, Answers, List).
sat(first(Skip, Count, Answers)) :-
    Answers = answers(Members, Order, _),
    values(Members-Order, Answers, All),
    nth(N, All, 0, Members-Order),
    N >= Skip,
    ( Count == all -> true ; N < Skip + Count ).
sat(closure(Start, End, Step)) :-
    trie_new(Seen),
    trie_insert(Seen, Start),
    spread([Start], Step, Seen),
    trie_gen(Seen, End).

all([]).
all([F|Fs]) :- sat(F), all(Fs).

%!  denotation(+Question, +Rows:list(list), -Answers:list(pair)) is det.
%
%   Question is question(Inputs, Outputs, Formula). Answers holds N-Outputs for
%   each distinct way to satisfy Formula when Inputs is the Nth of Rows.

denotation(question(Inputs, Outputs, Formula), Rows, Answers) :-
    trie_new(Memory),
    nb_setval(memory, Memory),
    findall(N-Outputs,
            ( nth(N, Rows, 0, Inputs), instances(Outputs, Formula, All), element(Outputs, All) ),
            Answers).

% The distinct instances of Free that satisfy F, in standard order.
instances(Free, F, Instances) :-
    (   ground(Free)
    ->  ( \+ sat(F) -> Instances = [] ; Instances = [Free] )
    ;   findall(Free, sat(F), All),
        sort(All, Instances)
    ).

% The same, worked out once for each formula's Id and each assignment.
remembered(Id, Free, F, Instances) :-
    (   nb_current(memory, Memory), term_attvars(Free, [])
    ->  (   trie_lookup(Memory, Id-Free, Instances)
        ->  true
        ;   instances(Free, F, Instances),
            trie_update(Memory, Id-Free, Instances)
        )
    ;   instances(Free, F, Instances)
    ).

%!  values(?Value, +Answers, -Values:list) is det.
%
%   Answers is answers(Members, Order, Formula). Values holds Value for each
%   distinct instance of Members that satisfies Formula, in Order.

values(Value, answers(Members, Order, F), Values) :-
    findall(Row, ( sat(F), keys(Order, Keys), Row =.. [row, Members, Value|Keys] ), Rows),
    in_order(Order, 3, Rows, Ordered),
    sort(1, @<, Ordered, Distinct),
    in_order(Order, 3, Distinct, Kept),
    findall(Own, ( element(Row, Kept), arg(2, Row, Own) ), Values).

keys([], []).
keys([By|Order], [Key|Keys]) :- order_key(By, _, Key), keys(Order, Keys).

% Sorting is stable, so the first key, which is used last, counts most.
in_order([], _, Rows, Rows).
in_order([By|Order], Place, Rows, Ordered) :-
    Next is Place + 1,
    in_order(Order, Next, Rows, Partly),
    order_key(By, Direction, _),
    sort(Place, Direction, Partly, Ordered).

%!  order_key(+By, -Direction, -Key) is det.
%
%   Answers are `listed` with numbers first, then numeric ids by value, then the rest.

order_key(asc(Term), @=<, Term).
order_key(desc(Term), @>=, Term).
order_key(listed(Term), @=<, Key) :-
    (   number(Term)
    ->  Key = 0-Term
    ;   atom(Term), atom_length(Term, Digits), Digits < 19,
        atom_number(Term, N), integer(N), N >= 0, atom_concat(N, '', Term)
    ->  Key = 1-N
    ;   Key = 2-Term
    ).

spread([], _, _) :- !.
spread(Frontier, step(Before, After, F), Seen) :-
    findall(After, ( element(Before, Frontier), sat(F), trie_insert(Seen, After) ), Next),
    spread(Next, step(Before, After, F), Seen).

total([], Sum, Sum).
total([Value|Values], Sum0, Sum) :- base:repeatable(Value), Sum1 is Sum0 + Value, total(Values, Sum1, Sum).

% member/2 and nth0/3, without the wait for library(lists) to load.
element(Item, [Item|_]).
element(Item, [_|Items]) :- element(Item, Items).

nth(N, [Item|_], N, Item).
nth(N, [_|Items], N0, Item) :- N1 is N0 + 1, nth(N, Items, N1, Item).
