"""The `rel` space in answer set programming."""

import clingo

from benchmarks.job import cells_answer, finish, phase

RULES = """
feature(X, subject(R, T)) :- relation(R, X, Y), type(Y, T).
feature(Y, object(R, T))  :- relation(R, X, Y), type(X, T).

#program count.
counted(Row, Dim, X) :- feature(X, Dim), type(X, Row).
cell(Row, Dim)       :- counted(Row, Dim, _).
cell(Row, Dim, N)    :- cell(Row, Dim), N = #count { X : counted(Row, Dim, X) }.
"""
SHAPES = {"subject": "{}(-,{})", "object": "{}({},-)"}

control = clingo.Control()
with phase("load"):
    control.load("facts.pl")
    control.add(RULES)
with phase("ground"):
    control.ground([("base", [])])
with phase("count"):
    control.ground([("count", [])])

cells = (atom.symbol.arguments for atom in control.symbolic_atoms.by_signature("cell", 3))
finish(
    cells_answer(
        (row.name, SHAPES[dim.name].format(*dim.arguments), count.number)
        for row, dim, count in cells
    )
)
