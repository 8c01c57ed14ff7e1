:- module(wire, [reply_text/3, term_label/2, error_text/2]).
:- encoding(utf8).

/** <module> Replies as Python reads them

A reply is three lines: a list of integers, the shape of one term, and the
texts in that term, run together. Texts are cut apart by their lengths, so
nothing in a label needs escaping.
*/

%!  reply_text(+Integers:list(integer), +Term, -Text:atom) is det.
%
%   The shape holds two numbers for each subterm, in prefix order: its kind
%   and the length of its text. Kinds are a compound's arity, -1 for an atom,
%   -2 for an integer, -3 for a float, -4 for other literals, -5 for a
%   variable, and -6-N for a list of N items.

reply_text(Integers, Term, Text) :-
    tokens(Term, Shape, [], Texts, []),
    atomic_list_concat(Integers, ',', IntegerLine),
    atomic_list_concat(Shape, ',', ShapeLine),
    atomic_list_concat([IntegerLine, '\n', ShapeLine, '\n'|Texts], Text),
    free_old_replies(Text).

tokens(Term, [Kind, Length|Shape0], Shape, [Text|Texts0], Texts) :-
    token(Term, Kind, Text, Parts),
    atom_length(Text, Length),
    all_tokens(Parts, Shape0, Shape, Texts0, Texts).

all_tokens([], Shape, Shape, Texts, Texts).
all_tokens([Term|Terms], Shape0, Shape, Texts0, Texts) :-
    tokens(Term, Shape0, Shape1, Texts0, Texts1),
    all_tokens(Terms, Shape1, Shape, Texts1, Texts).

token(Atom, -1, Atom, [])         :- atom(Atom), !.
token(Integer, -2, Integer, [])   :- integer(Integer), abs(Integer) < 1 << 4000, !.
token(Float, -3, Float, [])       :- float(Float), abs(Float) < inf, !.
token(Variable, -5, '_', [])      :- var(Variable), !.
token('$variable'(Name), -5, Name, []) :- atom(Name), !.
token(List, Kind, '', List)       :- is_list(List), !, length(List, N), Kind is -6 - N.
token(Term, Arity, Name, Arguments) :-
    compound(Term),
    compound_name_arguments(Term, Name, Arguments),
    atom(Name), !,
    length(Arguments, Arity).
token(Literal, -4, Text, [])      :- format(string(Text), '~q', [Literal]).

% Atoms are collected by their number, not their size, and replies are few but large.
free_old_replies(Text) :-
    atom_length(Text, Length),
    flag(reply_characters, Total, Total + Length),
    (   Total > 10_000_000
    ->  flag(reply_characters, _, 0),
        garbage_collect_atoms
    ;   true
    ).

% Relations called `is` or `table` should print as is(-,dog), not as operators.
:- forall(( current_op(_, Type, Name), atom(Name),
            sub_atom(Name, 0, 1, _, First), char_type(First, alpha)
          ),
          op(0, Type, wire_labels:Name)).

%!  term_label(+Term, -Label:atom) is det.
%
%   Label names a row or a dimension. Different terms get different labels.

term_label(Term, Label) :- with_output_to(atom(Label), write_label(Term)).

%!  write_label(+Term) is det.
%
%   Write Term's label, which never holds a line end. An atom is left unquoted
%   where it can be taken for nothing else.

write_label(Term) :-
    (   atom(Term), plain_word(Term)
    ->  write(Term)
    ;   compound(Term), compound_name_arity(Term, Name, _), \+ ( Name @>= a, Name @< '{' ),
        format(atom(Text), '~W', [Term, [quoted(true), module(wire_labels)]]),
        plain_word(Text)                        % t-shirt, as against 't-shirt'
    ->  format('(~w)', [Text])
    ;   write_term(Term, [quoted(true), module(wire_labels)])
    ).

plain_word(Atom) :-
    split_string(Atom, "(\n", "", [_]),
    sub_atom(Atom, 0, 1, _, First),
    char_type(First, alnum),
    \+ atom_number(Atom, _).

%!  error_text(+Error, -Text:atom) is det.
%
%   Prolog's own message for Error.

error_text(Error, Text) :-
    prolog:translate_message(Error, Lines, []),
    with_output_to(atom(Text), print_message_lines(current_output, '', Lines)).
