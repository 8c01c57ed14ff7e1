:- module(reader, [text_terms/3, builtin/3]).
:- encoding(utf8).
:- use_module(wire, [error_text/2]).

/** <module> Reading a rule file without running any of it
*/

%!  text_terms(+Text, +Trust:boolean, -Items:list) is det.
%
%   Items are term(Term, From, To), with character offsets and with variables
%   as '$variable'(Name). A mistake ends them with syntax_error(Cause, Offset).

text_terms(Text, Trust, Items) :-
    flag(reader_modules, N, N + 1),
    atom_concat(reading_, N, Module),
    nb_setval(reading_module, Module),
    op(900, fy, Module:not),                    % as in queries
    op(1000, xfy, Module:(&)),
    setup_call_cleanup(open_string(Text, In), items(In, Module, Trust, Items), close(In)).

items(In, Module, Trust, Items) :-
    catch(item(In, Module, Trust, Item), Error, mistake(Error, In, Item)),
    (   Item = term(end_of_file, _, _)
    ->  Items = []
    ;   Item = syntax_error(_, _)
    ->  Items = [Item]
    ;   Items = [Item|Rest],
        items(In, Module, Trust, Rest)
    ).

item(In, Module, Trust, term(Term, From, To)) :-
    % Asking for quasi quotations keeps their parsers from running.
    read_term(In, Read, [ module(Module), variable_names(Names), term_position(Start),
                          quasi_quotations(Quotations) ]),
    (   Quotations == []
    ->  true
    ;   throw(error(permission_error(read, quasi_quotation, rule_file), _))
    ),
    stream_position_data(char_count, Start, From),
    character_count(In, To),
    adopt_syntax(Read, Module, Trust),
    (   nonvar(Read), Read = (_ --> _)
    ->  throw(error(syntax_error('grammar rules (-->) are not supported'), _))
    ;   has_dict(Read)
    ->  throw(error(syntax_error('dicts are not supported'), _))
    ;   Term = Read
    ),
    name_variables(Names),
    term_variables(Term, Anonymous),
    number_variables(Anonymous, 1).

has_dict(Term) :- is_dict(Term), !.
has_dict(Term) :- compound(Term), arg(_, Term, Argument), has_dict(Argument), !.

adopt_syntax(Term, Module, _) :-
    subsumes_term((:- op(_, _, _)), Term),
    Term = (:- op(Priority, Type, Name)),
    atom(Name), !,
    op(Priority, Type, Module:Name).
adopt_syntax(Term, Module, true) :-
    subsumes_term((:- use_module(library(_))), Term), !,
    Term = (:- Import),
    Module:Import.
adopt_syntax(_, _, _).

name_variables([]).
name_variables([Name='$variable'(Name)|Names]) :- name_variables(Names).

number_variables([], _).
number_variables(['$variable'(Name)|Variables], N) :-
    atom_concat('_#', N, Name),
    M is N + 1,
    number_variables(Variables, M).

mistake(error(syntax_error(What), Context), In, syntax_error(Cause, Offset)) :- !,
    (   nonvar(Context), Context = stream(_, _, _, Offset)
    ->  true
    ;   character_count(In, Offset)
    ),
    functor(What, Cause, _).
mistake(Error, In, syntax_error(Cause, Offset)) :-
    character_count(In, Offset),
    error_text(Error, Cause).

%!  builtin(+Name, +Arity, -Description) is det.
%
%   Description is `no`, or yes(Arguments) for a predicate of Prolog's.
%   Arguments is its meta-predicate declaration, if it has one.

builtin(Name, Arity, Description) :-
    functor(Head, Name, Arity),
    nb_getval(reading_module, Module),
    (   Name \== (:),
        predicate_property(Module:Head, defined)
    ->  (   predicate_property(Module:Head, meta_predicate(Declared))
        ->  Declared =.. [_|Arguments]
        ;   Arguments = []
        ),
        Description = yes(Arguments)
    ;   Description = no
    ).
