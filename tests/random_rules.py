"""Random rule files, each with its meaning worked out by brute force over plain sets."""

import random
from functools import cache
from itertools import product
from typing import NamedTuple

STORED = {"dog": 1, "sign": 1, "black": 1, "tall": 1, "on": 2, "near": 2}
LIST_HELPERS = """
mem(X, [X|_]).
mem(X, [_|T]) :- mem(X, T).
len([], 0).
len([_|T], N) :- len(T, M), N is M + 1.
differ(A, B) :- A \\= B.
"""


class Goal(NamedTuple):
    text: str
    holds: object  # (values, situation) -> bool
    binds: set


def listed(entity):
    return (0, int(entity), "") if entity.isdigit() else (1, 0, entity)


class Program:
    """`extension(name, situation)` is the set of tuples that a predicate ought to denote."""

    def __init__(self, toy, seed, predicates=4):
        self.toy, self.chance, self.places = toy, random.Random(seed), dict(STORED)
        self.lines, self.meanings, self.bodies, self._serial = [LIST_HELPERS], {}, {}, 0
        self._growing = {}
        self._unranked = ["on", "near"]  # those whose answers come as listed, and not by clause
        self.extension = cache(self._extension)
        kinds = [self._plain, self._plain, self._recursive, self._chosen, self._best]
        for name in (f"p{number}" for number in range(predicates)):
            self.places[name] = self.chance.choice(kinds)(name)

    @property
    def text(self):
        return "\n".join(self.lines)

    def _extension(self, name, situation):
        return (
            self.meanings[name](situation)
            if name in self.meanings
            else self.toy.extensions(situation)[name]
        )

    def _tuples(self, name, situation):
        growing = self._growing.get((name, situation))
        return self.extension(name, situation) if growing is None else growing

    def _fresh(self, letter):
        self._serial += 1
        return f"{letter}{self._serial}_"

    def _word(self, places):
        return self.chance.choice([word for word, n in self.places.items() if n == places])

    def _atom(self, variables="XYZ", word=None, args=None):
        chance = self.chance
        word = word or chance.choice(list(self.places))
        if args is None:
            others = ["_", "dog", "tall", f"'{min(self.toy.domain())}'"]
            args = [
                chance.choice(others if chance.random() < 0.15 else variables)
                for _ in range(self.places[word])
            ]

        def fits(arg, entity, values, situation):
            if arg in ("dog", "tall"):
                return (entity,) in self._tuples(arg, situation)
            return arg == "_" or entity == values.get(arg, arg.strip("'"))

        def holds(values, situation):
            return any(
                all(
                    fits(arg, entity, values, situation)
                    for arg, entity in zip(args, row, strict=True)
                )
                for row in self._tuples(word, situation)
            )

        return Goal(f"{word}({', '.join(args)})", holds, set(args) & set("XYZ"))

    def _test(self, variables):
        """A goal that gives no variable a value."""
        chance, (a, b) = self.chance, self.chance.choices(variables, k=2)
        inner, word, least = self._atom(variables), self._word(2), chance.randint(0, 2)
        n, items, own, s = map(self._fresh, "NLWS")
        collected = f"findall({own}, {word}({a}, {own}), {items})"

        def partners(values, situation):
            return {y for x, y in self._tuples(word, situation) if x == values[a]}

        def somewhere(values, situation):
            places = self.toy.places(values[a]) & (
                {situation} if situation else {*self.toy.situations}
            )
            present = [p for p in places if {values[v] for v in inner.binds} <= self.toy.domain(p)]
            return any(not inner.holds(values, place) for place in present)

        text, holds = chance.choice(
            [
                (f"\\+ {inner.text}", lambda v, s: not inner.holds(v, s)),
                (f"{a} \\== {b}", lambda v, _: v[a] != v[b]),
                (f"differ({a}, {b})", lambda v, _: v[a] != v[b]),
                (f"{a} @< {b}", lambda v, _: v[a] < v[b]),
                (
                    f"aggregate_all(count, {word}({a}, _), {n}), {n} = {least}",
                    lambda v, s: len(partners(v, s)) == least,
                ),
                (
                    f"{collected}, len({items}, {n}), {n} > {least}",
                    lambda v, s: len(partners(v, s)) > least,
                ),
                (
                    f"{collected}, mem({b}, {items})",
                    lambda v, s: v[b] in partners(v, s),
                ),
                (
                    f"forall({word}({a}, {own}), black({own}))",
                    lambda v, s: all((y,) in self._tuples("black", s) for y in partners(v, s)),
                ),
                (f"in_situation({a}, {s}), holds({s}, \\+ {inner.text})", somewhere),
            ]
        )
        return Goal(text, holds, set())

    def _body(self, *given):
        chance = self.chance
        goals = [*given, *(self._atom() for _ in range(chance.randint(0, 2)))]
        if chance.random() < 0.25:
            one, other = self._atom(), self._atom()
            either = f"( {one.text} ; {other.text} )"
            goals.append(
                Goal(
                    either,
                    lambda v, s: one.holds(v, s) or other.holds(v, s),
                    one.binds | other.binds,
                )
            )
        bound = set().union(*(goal.binds for goal in goals))
        goals += [self._test(sorted(bound)) for _ in range(chance.randint(0, 2))]
        chance.shuffle(goals)
        text = ", ".join(goal.text for goal in goals)
        return Goal(text, lambda v, s: all(goal.holds(v, s) for goal in goals), bound)

    def _answers(self, body, head, situation):
        variables = sorted(body.binds | set(head))
        rows = product(self.toy.domain(situation), repeat=len(variables))
        assignments = (dict(zip(variables, row, strict=True)) for row in rows)
        return {
            tuple(values[v] for v in head)
            for values in assignments
            if body.holds(values, situation)
        }

    def _define(self, name, head, bodies):
        self.lines += [f"{name}({', '.join(head)}) :- {body.text}." for body in bodies]

        def meaning(situation):
            found = self._growing[name, situation] = set()
            while new := set().union(*(self._answers(b, head, situation) for b in bodies)) - found:
                found |= new
            return self._growing.pop((name, situation))

        self.meanings[name] = meaning
        return len(head)

    def _link(self, *args):
        return self._atom(word=self._word(2), args=list(args))

    def _plain(self, name):
        head = self.chance.choice(["X", "XY", "YX"])
        if head == "X" and self.chance.random() < 0.2:  # X ranges over the domain
            inner = self._atom("X", self._word(1), ["X"])
            return self._define(
                name, head, [Goal(f"\\+ {inner.text}", lambda v, s: not inner.holds(v, s), set())]
            )
        bodies = [self._body(self._link("X", "Y")) for _ in range(self.chance.randint(1, 2))]
        return self._define(name, head, bodies)

    def _recursive(self, name):
        def own(*args):
            return self._atom(word=name, args=list(args))

        ways = [
            (own("X", "Z"), self._link("Z", "Y")),
            (self._link("X", "Z"), own("Z", "Y")),
            (own("X", "Z"), own("Z", "Y")),
            (own("Y", "X"),),
        ]
        bodies = [self._link("X", "Y")]
        for goals in self.chance.sample(ways, self.chance.randint(1, 2)):
            plain = Goal(
                ", ".join(g.text for g in goals),
                lambda v, s, goals=goals: all(g.holds(v, s) for g in goals),
                set("XYZ"),
            )
            bodies.append(self._body(*goals) if self.chance.random() < 0.3 else plain)
        self._unranked.append(name)
        return self._define(name, "XY", bodies)

    def _chosen(self, name):
        """For each X, its first partner; or else, perhaps, all its partners of another kind."""
        first, second, test = self.chance.choice(self._unranked), self._word(2), self._word(1)
        condition = f"{first}(X, Y), \\+ {test}(Y)"
        text, has_default = self.chance.choice(
            [
                (f"{name}(X, Y) :- {condition}, !.\n{name}(X, Y) :- {second}(X, Y).", True),
                (f"{name}(X, Y) :- ( {condition} -> true ; {second}(X, Y) ).", True),
                (f"{name}(X, Y) :- once(({condition})).", False),
            ]
        )
        self.lines.append(text)

        def meaning(situation):
            pairs = [
                p
                for p in self._tuples(first, situation)
                if p[1:] not in self._tuples(test, situation)
            ]
            chosen = dict(sorted(pairs, key=lambda pair: listed(pair[1]), reverse=True))
            rest = {
                p for p in self._tuples(second, situation) if has_default and p[0] not in chosen
            }
            return set(chosen.items()) | rest

        self.meanings[name] = meaning
        return 2

    def _best(self, name):
        """The entities with most partners, where ties go to the one that is listed first."""
        word = self._word(2)
        self.lines.append(f"{name}n(X, N) :- aggregate_all(count, {word}(X, _), N).")
        text, count = self.chance.choice(
            [
                (f"aggregate_all(max(N, X), {name}n(X, N), max(_, X))", 1),
                (f"once(order_by([desc(N)], {name}n(X, N)))", 1),
                (f"limit(2, order_by([desc(N)], {name}n(X, N)))", 2),
            ]
        )
        self.lines.append(f"{name}(X) :- {text}.")

        def meaning(situation):
            subjects = [x for x, _ in self._tuples(word, situation)]
            ranked = sorted(
                self.toy.domain(situation), key=lambda x: (-subjects.count(x), listed(x))
            )
            return {(entity,) for entity in ranked[:count]}

        self.meanings[name] = meaning
        return 1
