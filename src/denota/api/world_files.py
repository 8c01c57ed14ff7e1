"""Saving and describing worlds. Neither needs Prolog, so neither waits for it."""

from collections.abc import Iterable

from denota.files.disk import PathName
from denota.world.options import ImportOptions, Words
from denota.world.saved import save_facts
from denota.world.sources import Source, check_world_output, listed_sources, read_facts
from denota.world.summary import Summary, describe


def import_world(
    *sources: Source | Iterable[Source],
    output: PathName,
    aliases: PathName | None = None,
    columns: Words = None,
    type_relation: Words = None,
    subclass_relation: Words = None,
    value_relations: Words = None,
    local_ids: bool = False,
) -> Summary:
    """Read sources into one world and save it, as `denota import` does.

    Args:
        sources: files, data frames, `"example"` or the names of downloaded data sets.
        output: the file to write. It may replace only a saved world that is not a source.
        aliases: a file of spellings to merge, or `"visual-genome"`.
        columns: a table's roles in order, such as `"subject,object,relation"`, or each with its
            heading, such as `"subject=drug,relation=effect,object=disease"`.
        type_relation: the relations of a knowledge graph that give an entity its type.
        subclass_relation: those that put one class under another.
        value_relations: those whose objects are numbers, and not ids.
        local_ids: an id names a different entity in each situation, spelt `SITUATION_ID`.

    >>> denota.import_world("example", output="example.world").to_json()["files"]
    [{'name': 'example.txt', 'format': 'logical forms'}]
    """
    given = listed_sources(sources)
    check_world_output(output, given)
    options = ImportOptions(columns, type_relation, subclass_relation, value_relations, local_ids)
    facts = read_facts(given, aliases, options)
    save_facts(facts, output)
    return Summary(describe(facts))


def describe_world(source: Source) -> Summary:
    """A world's sizes, and what was merged, kept though odd, or skipped as it was read.

    Args:
        source: a saved world, or anything else that `load_world` takes.

    >>> denota.describe_world("example").to_json()["situations"] > 1
    True
    """
    return Summary(describe(read_facts(source)))
