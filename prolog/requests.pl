:- module(requests, [answer/2]).
:- encoding(utf8).
:- use_module(base).
:- use_module(program).
:- use_module(satisfaction).
:- use_module(store).
:- use_module(wire).
:- autoload(extraction, [start_extraction/0, extract/3, dimension_labels/3]).
:- autoload(proof, [goal_proofs/2, feature_proofs/4, bad_answer/3]).
:- autoload(reader, [text_terms/3, builtin/3]).

/** <module> What a worker can be asked

A request is a list of steps as text, in which double quotes make atoms, so a
JSON list is a valid column. The reply is that of the last step.
*/

% Collecting clauses in another thread makes each assertz/1 take a lock.
:- initialization(set_prolog_gc_thread(false)).

%!  answer(+Request:string, -Reply:atom) is det.
%
%   Reply holds ok(Result), or error(Kind, Message, Place) if a step raised.

answer(Request, Reply) :-
    catch(( term_string(Steps, Request, [double_quotes(atom)]),
            steps(Steps, Integers, Result),
            reply_text(Integers, ok(Result), Reply)
          ),
          Error,
          ( trouble(Error, Trouble), reply_text([], Trouble, Reply) )).

steps([Step|Steps], Integers, Result) :-
    (   step(Step, Integers0, Result0)
    ->  true
    ;   throw(denota('a directive failed', nowhere))
    ),
    (   Steps == []
    ->  Integers = Integers0, Result = Result0
    ;   steps(Steps, Integers, Result)
    ).

step(limit_memory(Bytes), [], []) :-
    Stacks is Bytes // 4,
    set_prolog_flag(stack_limit, Stacks),
    set_prolog_flag(table_space, Stacks).
step(load(Predicate, Columns), [], []) :- load_columns(Predicate, Columns).
step(unload(Indicator), [], []) :- unload(Indicator).
step(forget_derived, [], []) :- forget_derived.
step(reset, [], []) :- uninstall, unload(_:_/_), start_extraction.
step(read(Text, Trust), [], Items) :- text_terms(Text, Trust, Items).
step(builtin(Name, Arity), [], Description) :- builtin(Name, Arity, Description).
step(install(Directives, Clauses, Rules, Links), [], []) :-
    install(Directives, Clauses, Rules, Links).
step(kinds_of(Noun), [], Synsets) :- findall(Synset, synset_isa(Synset, Noun), Synsets).
step(codes(Variables, Formula, Most), Codes, Count) :-
    denotation(Variables, Formula, Most, Rows),
    length(Rows, Count),
    concatenated(Rows, Codes).
step(values(Module, Variables, Formula, Most), [], Count-Values) :-
    program_module(Module),
    denotation(Variables, Formula, Most, Rows),
    length(Rows, Count),
    concatenated(Rows, Terms),
    values(Terms, Values).
step(extract(Hook, Coding), Cells, []) :-
    catch(extract(Hook, Coding, Cells), bad_answer, blame(Hook, Coding)).
step(labels(Hook), Numbers, Labels) :- dimension_labels(Hook, Numbers, Labels).
step(prove(Goal), [], Nodes) :- goal_proofs(Goal, Nodes).
step(prove_feature(Hook, X, Label), [], Nodes) :- feature_proofs(Hook, X, Label, Nodes).

concatenated([], []).
concatenated([Row|Rows], Items) :- prefixed(Row, Rest, Items), concatenated(Rows, Rest).

prefixed([], Rest, Rest).
prefixed([Item|Row], Rest, [Item|Items]) :- prefixed(Row, Rest, Items).

values([], []).
values([Term|Terms], [Value|Values]) :-
    (   ( atom(Term) ; number(Term) )
    ->  Value = Term
    ;   ground(Term)
    ->  term_label(Term, Value)
    ;   throw(denota('a rule leaves one of this query\'s variables without a value', nowhere))
    ),
    values(Terms, Values).

blame(Hook, Coding) :-
    ( bad_answer(Hook, Coding, Place) -> true ; Place = nowhere ),
    throw(denota('in this rule\'s answers, the first argument must be an id (an atom; \c
                  for situation_feature, a situation\'s) and the second must be ground', Place)).

trouble(denota(Message, Place), error(mistake, Message, Place)) :- !.
trouble(error(Formal, Context), Trouble) :-
    nonvar(Context), Context = denota_at(Place, Inner), !,
    trouble(error(Formal, Inner), error(Kind, Message, InnerPlace)),
    ( InnerPlace == nowhere -> Innermost = Place ; Innermost = InnerPlace ),
    Trouble = error(Kind, Message, Innermost).
trouble(error(denota(Message), _), error(mistake, Message, nowhere)) :- !.
trouble(error(resource_error(_), _), error(memory, '', nowhere)) :- !.
trouble(Error, error(mistake, Message, nowhere)) :- error_text(Error, Message).
