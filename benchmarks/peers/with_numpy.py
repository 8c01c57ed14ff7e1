"""The floor: the `rel` space from ready columns of integers, with no rules and no labels."""

import numpy as np

from benchmarks.job import cells_answer, finish, phase

with phase("load"), np.load("columns.npz") as columns:
    type_of, (subjects, objects, label_of) = columns["type_of"], columns["relations"]
    types, labels = columns["types"].tolist(), columns["labels"].tolist()

with phase("count"):
    shape = (2, len(labels), len(types))
    width = np.prod(shape)
    keys = [
        entities * width + np.ravel_multi_index((side, label_of, type_of[partners]), shape)
        for side, (entities, partners) in enumerate([(subjects, objects), (objects, subjects)])
    ]
    keys = np.sort(np.concatenate(keys))
    entities, dims = np.divmod(keys[np.diff(keys, prepend=-1) != 0], width)
    cells, counts = np.unique(type_of[entities] * width + dims, return_counts=True)

parts = (*np.unravel_index(cells, (len(types), *shape)), counts)
finish(
    cells_answer(
        (types[row], ("{}(-,{})", "{}({},-)")[side].format(labels[label], types[partner]), count)
        for row, side, label, partner, count in np.column_stack(parts).tolist()
    )
)
