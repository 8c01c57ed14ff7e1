"""Semantic types: reading and writing them, and matching one against another."""

from __future__ import annotations

import re
from functools import reduce

from denota.errors import DenotaError

Type = str | tuple["Type", "Type"]
"""A basic type, a type variable such as `σ`, or a function's argument and result."""

BASIC = {
    "e": "entity",
    "t": "truth value",
    "s": "possible world",
    "v": "event",
    "i": "time",
    "d": "degree",
    "n": "number",
}
TYPE_VARIABLES = "στρ"
LETTERS = "".join(BASIC) + TYPE_VARIABLES

_CLOSING = {"<": ">", "⟨": "⟩", "(": ")", "{": "}", "[": "]"}
_LONGEST = 200


def parse_type(text: str) -> Type:
    """Read `⟨e,⟨e,t⟩⟩`, `<e,<e,t>>`, `<e,et>`, `eet` or `e -> e -> t`."""
    signs = list(re.sub(r"-+>|→", ",", "".join(text.split())))
    malformed = DenotaError(
        f"`{text}` is no type; one is built from {', '.join(BASIC)}, as in <e,<e,t>>"
    )

    def function() -> Type:
        parts: list[Type] = []
        while signs and (signs[0] in LETTERS or signs[0] in _CLOSING):
            sign = signs.pop(0)
            parts.append(sign if sign in LETTERS else function())
            if sign in _CLOSING and (not signs or signs.pop(0) != _CLOSING[sign]):
                raise malformed
        if not parts:
            raise malformed
        if "t" in parts[1:-1]:
            raise DenotaError(f"`{text}` could be grouped in two ways; use brackets: <et,t>")
        if signs[:1] == [","]:
            signs.pop(0)
            return curried(*parts), function()
        return curried(*parts)

    if len(signs) > _LONGEST:
        raise malformed
    found = function()
    if signs:
        raise malformed
    return found


def parse_declarations(text: str) -> dict[str, Type]:
    """Read `student: <e,t>; john, mary: e`. Commas, semicolons or lines part the declarations."""
    declared: dict[str, Type] = {}
    names: list[str] = []
    for item in re.split(r"[;\n]|,(?![^:<⟨(]*[>⟩)])(?!\s*[<⟨(])", re.sub(r"-+>", "→", text)):
        name, colon, type = (piece.strip() for piece in item.partition(":"))
        names += [name] if name else []
        if colon:
            declared |= dict.fromkeys(names, parse_type(type))
            names = []
    if names:
        raise DenotaError(f"`{names[-1]}` has no type; write, for example, student: <e,t>, john: e")
    return declared


def show_type(type: Type) -> str:
    return type if isinstance(type, str) else f"⟨{show_type(type[0])},{show_type(type[1])}⟩"


def curried(*types: Type) -> Type:
    """The type that takes each of the others in turn, and gives the last."""
    return reduce(lambda result, argument: (argument, result), reversed(types))


def uncurried(type: Type) -> tuple[list[Type], str]:
    """The arguments that a type takes in turn, and what it gives at last."""
    arguments = []
    while isinstance(type, tuple):
        arguments.append(type[0])
        type = type[1]
    return arguments, type


def places_of(type: Type) -> int | None:
    """0 for a sentence, 1 for a set of individuals, and so on; None for any other type."""
    arguments, result = uncurried(type)
    return len(arguments) if result == "t" and all(map(is_individual, arguments)) else None


def is_individual(type: Type) -> bool:
    return isinstance(type, str) and type != "t"


def is_variable(type: Type) -> bool:
    return isinstance(type, str) and type not in BASIC


def variables_in(type: Type) -> list[str]:
    if isinstance(type, tuple):
        return list(dict.fromkeys(variables_in(type[0]) + variables_in(type[1])))
    return [type] if is_variable(type) else []


def renamed(type: Type, names: dict[str, str]) -> Type:
    if isinstance(type, tuple):
        return renamed(type[0], names), renamed(type[1], names)
    return names.get(type, type)


def tidied(type: Type) -> Type:
    """The same type with σ, τ and ρ for its variables, in that order."""
    found = variables_in(type)
    names = [*TYPE_VARIABLES, *(f"σ{n}" for n in range(len(found)))]
    return renamed(type, dict(zip(found, names, strict=False)))


def result_type(function: Type, argument: Type) -> Type | None:
    """What a function of one type gives for an argument of another; None if they do not fit."""
    apart = renamed(argument, {name: f"{name}'" for name in variables_in(argument)})
    solution = Unifier()
    result = solution.unknown()
    return tidied(solution.value(result)) if solution.unify(function, (apart, result)) else None


class Unifier:
    """What has been learnt so far about some type variables."""

    def __init__(self) -> None:
        self._values: dict[str, Type] = {}
        self._made = 0

    def unknown(self) -> str:
        self._made += 1
        return f"?{self._made}"

    def value(self, type: Type) -> Type:
        type = self._outermost(type)
        return (self.value(type[0]), self.value(type[1])) if isinstance(type, tuple) else type

    def unify(self, first: Type, second: Type) -> bool:
        """Make two types the same. If they cannot be, nothing is learnt."""
        known = len(self._values)
        if self._unify(first, second):
            return True
        while len(self._values) > known:
            self._values.popitem()
        return False

    def _unify(self, first: Type, second: Type) -> bool:
        first, second = self._outermost(first), self._outermost(second)
        if isinstance(first, tuple) and isinstance(second, tuple):
            return self._unify(first[0], second[0]) and self._unify(first[1], second[1])
        if first == second:
            return True
        for variable, other in ((first, second), (second, first)):
            if isinstance(variable, str) and is_variable(variable):
                if variable in variables_in(self.value(other)):
                    return False
                self._values[variable] = other
                return True
        return False

    def _outermost(self, type: Type) -> Type:
        while isinstance(type, str) and type in self._values:
            type = self._values[type]
        return type
