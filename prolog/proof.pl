:- module(proof, [goal_proofs/2, feature_proofs/4, bad_answer/3]).
:- encoding(utf8).
:- use_module(program).
:- use_module(wire, [term_label/2]).
:- use_module(library(apply)).
:- use_module(library(lists)).

/** <module> Why a derived goal holds, or does not

A rule's body is kept for proofs as a conjunction of written(Source, Body),
where Body is built from `,`, `;`, if/3 and these:

  - fact(Goal): a stored fact
  - derived(Goal): a call to a rule
  - checked(Source, Goal): anything else that the author wrote, such as a negation
  - quiet(Goal): a step that the loader added

A proof is node(Why, Text, Children). Why is rule(File, Line), fact(Goal),
`checked`, unmet(File, Line) or `failed`.
*/

%!  goal_proofs(+Goal, -Nodes:list) is det.
%
%   Nodes is a proof of the ground Goal or, if it is false, the point at which
%   each of its rules fails.

goal_proofs(Goal, Nodes) :-
    (   phrase(prove(derived(Goal), []), Nodes)
    ->  true
    ;   findall(Node, failure(Goal, Node), Nodes)
    ).

%!  feature_proofs(+Hook:atom, +X, +Label:atom, -Nodes:list) is det.
%
%   Nodes is a proof that Hook gives X the term called Label, or is empty.

feature_proofs(Hook, X, Label, Nodes) :-
    Goal =.. [Hook, X, Term],
    (   run(Goal),
        term_label(Term, Label)
    ->  goal_proofs(Goal, Nodes)
    ;   Nodes = []
    ).

run(Goal) :- program_module(Module), call(Module:Goal).

prove((A, B), Open)       --> prove(A, Open), prove(B, Open).
prove(if(If, Then, Else), Open) -->
    ( prove(If, Open) -> prove(Then, Open) ; prove(Else, Open) ).
prove((A ; B), Open)      --> ( prove(A, Open) ; prove(B, Open) ).
prove(written(_, Body), Open) --> prove(Body, Open).
prove(quiet(Goal), _)     --> { run(Goal) }.
prove(fact(Goal), _)      --> { run(Goal), strip_module(Goal, _, Fact) }, [node(fact(Fact), '', [])].
prove(checked(Source, Goal), _) --> { run(Goal), shown(Source, Text) }, [node(checked, Text, [])].
prove(derived(Goal), Open) -->
    % The tabled goal gives only true instances, and none is used in its own proof.
    { run(Goal),
      \+ ( member(Earlier, Open), Earlier =@= Goal ),
      once(( rule(Goal, Written, Body, Place), phrase(prove(Body, [Goal|Open]), Children) ))
    },
    (   { Place = at(File, Line) }
    ->  { shown(Written, Text) },
        [node(rule(File, Line), Text, Children)]
    ;   { include(subsumes_term(node(rule(_, _), _, _)), Children, Authored) },
        Authored
    ).

failure(Goal, Node) :-
    rule(Goal, Written, Body, Place),
    (   Place = at(File, Line)
    ->  shown(Written, Text),
        phrase(conjuncts(Body), Conjuncts),
        once(first_failure(Conjuncts, quiet(true), Children)),
        Node = node(unmet(File, Line), Text, Children)
    ;   phrase(conjuncts(Body), Conjuncts),
        memberchk(derived(Inner), Conjuncts),
        failure(Inner, Node)
    ).

conjuncts((A, B)) --> !, conjuncts(A), conjuncts(B).
conjuncts(Goal)   --> [Goal].

% The first conjunct that fails for every way of making the earlier ones true.
first_failure([Next|Rest], Earlier, Nodes) :-
    (   \+ \+ phrase(prove((Earlier, Next), []), _)
    ->  first_failure(Rest, (Earlier, Next), Nodes)
    ;   phrase(prove(Earlier, []), Proved),
        findall(node(failed, Text, []), ( Next = written(Source, _), shown(Source, Text) ), Failed),
        append(Proved, Failed, Nodes)
    ).

%!  bad_answer(+Hook:atom, +Coding:atom, -Place) is semidet.
%
%   The rule at Place gives Hook an answer that is not ground, or whose first
%   argument has no code.

bad_answer(Hook, Coding, Place) :-
    Goal =.. [Hook, X, _],
    written_rule(Goal, Body, Place),
    phrase(prove(Body, []), _),
    \+ ( ground(Goal), ( Coding == none -> true ; call(base:Coding, X, _) ) ), !.

written_rule(Goal, Body, Place) :-
    rule(Goal, _, Body0, Place0),
    (   Place0 = at(_, _)
    ->  Body = Body0, Place = Place0
    ;   Body0 = (Guard, derived(Inner)),
        written_rule(Inner, Body1, Place),
        Body = (Guard, Body1)
    ).

% Ids lose their quotes, and open variables show as `_`.
shown(Term, Text) :-
    copy_term(Term, Copy, _),
    term_variables(Copy, Variables),
    maplist(=('$VAR'('_')), Variables),
    unquoted(Copy, Plain),
    format(atom(Text), '~W',
           [Plain, [quoted(true), numbervars(true), spacing(next_argument)]]).

unquoted(Atom, Number) :-
    atom(Atom),
    atom_number(Atom, Number),
    atom_concat(Number, '', Atom), !.
unquoted(Term, Plain) :-
    compound(Term), !,
    compound_name_arguments(Term, Name, Arguments),
    maplist(unquoted, Arguments, Plains),
    compound_name_arguments(Plain, Name, Plains).
unquoted(Term, Term).
