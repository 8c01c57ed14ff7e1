"""A world's facts as plain sets, to compare with what a test expects."""

from denota.world.facts import column_sorts


def rows(facts, name):
    names = {"label": facts.labels, "entity": facts.entities, "situation": facts.situations}
    columns = [
        facts.terms(column)
        if sort == "term"
        else names[sort].take(column)
        if sort in names
        else column.tolist()
        for sort, column in zip(column_sorts(name), facts.table(name), strict=True)
    ]
    return set(zip(*columns, strict=True))


def stated(facts):
    """Attributes and relations, each as its label, its arguments and its situation."""
    return {row for name in facts.fact_tables for row in rows(facts, name)}
