"""Building quantifiers, in the prefix spelling and in Prolog's."""

import re
from typing import cast

from lark import Token, Tree

from denota.logic.formula import (
    Determiner,
    Exists,
    Expression,
    ForAll,
    Implies,
    Quantified,
    Truth,
    Variable,
    Word,
)
from denota.logic.parse.terms import Scope, TermBuilder, conjoin, within
from denota.logic.parse.tree import Node, is_rule, open_names, parts_of
from denota.logic.variables import bind, free_variables, looks_like_variable, open_variables

UNIVERSAL = ("all", "forall", "∀")
_EXISTENTIAL = ("exists", "exist", "some", "∃")
_COUNTING = ("exactly", "at_least", "at_most")


class QuantifierBuilder(TermBuilder):
    def prefixed(self, head: Token, names: Token, parts: list[Node], scope: Scope) -> Expression:
        """`all x y.F`, `most x.(F, G)`, `at least 2 x.F`"""
        variables = self.variables(names)
        if head.type == "DETERMINER":
            if len(variables) > 1:
                raise self.fail(f"`{head}` binds one variable", names)
            words = re.split(r"[\s_]+", "exactly 1" if head == "∃!" else head)
            number = self.number(words.pop(), head) if len(words) > 1 else None
            return self.quantify("_".join(words), number, variables[0], parts, scope, head)
        if head in UNIVERSAL and is_rule(parts[0], "group"):
            inner = parts_of(parts[0])[0]
            if isinstance(inner, Tree) and inner.data == "conjunction" and "," in inner.children:
                cause = "a comma is ambiguous here: write F & G, F -> G, or every x.(F, G)"
                raise self.fail(cause, inner.children[inner.children.index(Token("COMMA", ","))])
        (body,) = self.sentences(parts, within(scope, variables))
        return bind(ForAll if head in UNIVERSAL else Exists, variables, body)

    def prolog_quantifier(self, head: Token, arguments: list[Node], scope: Scope) -> Expression:
        """`exists(X, F)`, `most(X, F, G)`, `at_least(2, X, F, G)`, `forall(F, G)`"""
        if head == "forall" and len(arguments) == 2 and isinstance(arguments[0], Tree):
            return self.forall(arguments[0], arguments[1], scope)
        if len(arguments) < (3 if head in _COUNTING else 2):
            cause = f"`{head}` is a quantifier, as in {_usage(head)}; for the label, write '{head}'"
            raise self.fail(cause, head)
        number = self.number(arguments.pop(0), head) if head in _COUNTING else None
        variable = self.variable(arguments[0], head)
        name = "every" if head in UNIVERSAL else "some" if head in _EXISTENTIAL else str(head)
        return self.quantify(name, number, variable, arguments[1:], scope, head)

    def quantify(
        self,
        name: str,
        number: int | None,
        variable: Variable,
        nodes: list[Node],
        scope: Scope,
        head: Token,
    ) -> Expression:
        parts = self.sentences(nodes, within(scope, [variable]))
        if len(parts) == 1 and name in ("every", "some"):
            return (ForAll if name == "every" else Exists)(variable, parts[0])
        if len(parts) != 2 and name in ("every", "most", "the"):
            cause = f"`{head}` takes two parts, a restrictor and a scope: {_usage(head)}"
            raise self.fail(cause + ". Inside a part, write `and` as &", head)
        # The other determiners see only the intersection, so any split means the same.
        rest = conjoin(parts[1:]) if len(parts) > 1 else Truth(True)
        return Quantified(cast(Determiner, name), variable, parts[0], rest, number)

    def forall(self, condition: Node, action: Node, scope: Scope) -> Expression:
        """As in Prolog: the condition's own variables are universal, the action's existential."""
        inner = dict.fromkeys([*open_names(condition), *open_names(action)], False) | dict(scope)
        given, required = self.sentences([condition, action], inner)
        if not any(variable.name not in scope for variable in free_variables(given)):
            # With no Prolog variable of its own, forall(dog(x), black(x)) can only mean x.
            opened = open_variables(given, lambda _: False)
            if not free_variables(given) and all(
                looks_like_variable(Word(variable.name)) for variable in free_variables(opened)
            ):
                inner |= {variable.name: False for variable in free_variables(opened)}
                given, required = opened, self.build(action, inner)
        universal = [found for found in free_variables(given) if found.name not in scope]
        known = within(scope, universal)
        existential = [found for found in free_variables(required) if found.name not in known]
        return bind(ForAll, universal, Implies(given, bind(Exists, existential, required)))

    def variable(self, node: Node, head: Token) -> Variable:
        if isinstance(node, Token) and re.fullmatch(r"[A-Z]\w*|_\w+|[^\W\d_]\d*", node):
            return Variable(str(node))
        raise self.fail(f"a variable comes here: {_usage(head)}", node)

    def number(self, digits: Node | str, head: Token) -> int:
        if isinstance(digits, str) and re.fullmatch("[0-9]{1,9}", digits):
            return int(digits)
        raise self.fail(f"this needs a whole number of up to nine digits: {_usage(head)}", head)


def _usage(head: Token) -> str:
    if head.type == "DETERMINER":
        return f"{head} x.(dog(x), black(x))"
    return f"{head}({'2, ' if head in _COUNTING else ''}X, dog(X), black(X))"
