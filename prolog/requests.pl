:- module(requests, [answer/2]).
:- encoding(utf8).
:- use_module(program).
:- use_module(satisfaction).
:- use_module(store).
:- use_module(wire).
:- autoload(reader, [text_terms/3, builtin/3]).

/** <module> What a worker can be asked

A request is one step as text, in which double quotes make atoms, so a JSON list
is a valid list of atoms and integers. Other terms come as the text of an atom.
*/

% Collecting clauses in another thread makes each assertz/1 take a lock.
:- initialization(set_prolog_gc_thread(false)).

%!  answer(+Request:string, -Reply:atom) is det.
%
%   Reply holds ok(Result), or error(Kind, Message, Place) if the step raised.

answer(Request, Reply) :-
    catch(( term_string(Step, Request, [double_quotes(atom)]),
            (   step(Step, Integers, Result)
            ->  true
            ;   throw(error(denota('a directive failed'), _))
            ),
            reply_text(Integers, ok(Result), Reply)
          ),
          Error,
          ( trouble(Error, Trouble), reply_text([], Trouble, Reply) )).

step(limit_memory(Bytes), [], []) :-
    Stacks is Bytes // 4,
    set_prolog_flag(stack_limit, Stacks),
    set_prolog_flag(table_space, Stacks).
step(load(Name, Text), [], []) :- parsed(Text, Columns), load_columns(Name, Columns).
step(unload(Indicator), [], []) :- unload(Indicator).
step(reset, [], []) :- uninstall, unload(_/_).
step(read(Text, Trust), [], Items) :- text_terms(Text, Trust, Items).
step(builtin(Name, Arity), [], Description) :- builtin(Name, Arity, Description).
step(install(Text), [], []) :- install(Text).
step(labels(Text), [], Labels) :- parsed(Text, [Terms]), labels(Terms, Labels).
step(solve(QuestionText, RowsText), Numbers, Result) :-
    parsed(QuestionText, Question),
    parsed(RowsText, Rows),
    denotation(Question, Rows, Answers),
    flattened(Answers, Numbers, Values),
    ( ground(Values) -> Result = Values ; Result = open ).

parsed(Text, Term) :- ( atom(Text) -> term_string(Term, Text) ; Term = Text ).

labels([], []).
labels([Term|Terms], [Label|Labels]) :- term_label(Term, Label), labels(Terms, Labels).

flattened([], [], []).
flattened([N-Row|Answers], [N|Numbers], Values) :-
    prefixed(Row, Rest, Values),
    flattened(Answers, Numbers, Rest).

prefixed([], Rest, Rest).
prefixed([Item|Row], Rest, [Item|Items]) :- prefixed(Row, Rest, Items).

trouble(error(Formal, Context), Trouble) :-
    nonvar(Context), Context = denota_at(Place, Inner), !,
    trouble(error(Formal, Inner), error(Kind, Message, InnerPlace)),
    ( InnerPlace == nowhere -> Innermost = Place ; Innermost = InnerPlace ),
    Trouble = error(Kind, Message, Innermost).
trouble(error(denota(Message), _), error(mistake, Message, nowhere)) :- !.
trouble(error(evaluation_error(Why), context(_:(/)/2, _)), error(mistake, Message, nowhere)) :-
    memberchk(Why, [zero_divisor, undefined]), !,
    Message = 'a division by zero; to pass over such cases, put a test such as N > 0 before it'.
trouble(error(Formal, Context), Trouble) :-
    subsumes_term(context(_:_, _), Context),
    Context = context(Module:_, _),
    ( Module == satisfaction ; program_module(Module) ), !,     % our names would mean nothing
    trouble(error(Formal, _), Trouble).
trouble(error(resource_error(_), _), error(memory, '', nowhere)) :- !.
trouble(Error, error(mistake, Message, nowhere)) :- error_text(Error, Message).
