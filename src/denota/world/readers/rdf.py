"""RDF graphs, in N-Triples or Turtle, parsed by pyoxigraph."""

import hashlib
import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

from denota.errors import DenotaError
from denota.files.disk import text_of
from denota.files.resources import import_extra
from denota.world.builder import Builder
from denota.world.facts import Number
from denota.world.labels import tidy
from denota.world.readers.relations import Meanings
from denota.world.words import ATTRIBUTE, NOUN

_RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
_RDFS = "http://www.w3.org/2000/01/rdf-schema#"
_OWL = "http://www.w3.org/2002/07/owl#"
_XSD = "http://www.w3.org/2001/XMLSchema#"
_TYPE, _SUBCLASS = _RDF + "type", _RDFS + "subClassOf"
_LABELS = {
    _RDFS + "label",
    *(f"http://www.w3.org/2004/02/skos/core#{kind}Label" for kind in ("pref", "alt")),
}
# What has one of these as its type is a class, a property or an ontology, and no individual.
_OF_VOCABULARY = re.compile(rf"({_RDF}|{_RDFS}|{_OWL})(\w*(Class|Property)|Ontology|Restriction)")
_NUMERIC = re.compile(rf"{_XSD}(\w*([iI]nt(eger)?|[lL]ong|[sS]hort|[bB]yte)|decimal|double|float)")
_BLANK, _TEXT = "_:", '"'

Term = str | Number | bool
"""An IRI, a blank node or a text in quotation marks; or a literal's value."""


class Graphs:
    """All files are gathered first, as an IRI's short name depends on the other IRIs."""

    def __init__(self, builder: Builder, meanings: Meanings) -> None:
        self._builder, self._meanings = builder, meanings
        self._pairs: defaultdict[str, list[tuple[str, Term]]] = defaultdict(list)
        builder.is_graph = True

    def add(self, data: bytes, name: str) -> None:
        # The parser names blank nodes at random, and two files' `_:a` are not the same node.
        prefix, blanks = f"{_BLANK}{hashlib.sha256(data).hexdigest()[:6]}_", dict[str, str]()

        def term(node: Any) -> Term | None:
            kind = type(node).__name__
            if kind == "BlankNode":
                return blanks.setdefault(node.value, f"{prefix}{len(blanks) + 1}")
            if kind == "Literal":
                return _literal(node.value, node.datatype.value)
            return node.value if kind == "NamedNode" else None

        for quad in _parsed(data, name):
            subject, object_ = term(quad.subject), term(quad.object)
            if isinstance(subject, str) and object_ is not None:
                self._pairs[quad.predicate.value].append((subject, object_))
            else:
                self._builder.tally.skipped["statements about statements"] += 1

    def finish(self) -> None:
        pairs, builder = self._pairs, self._builder
        relation = _short_names(pairs, tidy)
        # RDF has names of its own for types and subclasses, so the usual ones are mere links.
        found = {iri: self._meanings[relation[iri]] for iri in pairs}
        meanings = {iri: {"link"} if "link" in found[iri] else found[iri] for iri in pairs}
        meanings |= {_TYPE: {"type"}, _SUBCLASS: {"subclass"}}

        def taken(meaning: str) -> list[tuple[str, str]]:
            found = (pair for iri in pairs if meaning in meanings[iri] for pair in pairs[iri])
            return [(subject, kind) for subject, kind in found if isinstance(kind, str)]

        typings, subclasses = taken("type"), taken("subclass")
        classes = {kind for _, kind in typings} | {kind for link in subclasses for kind in link}
        marks = set(filter(_OF_VOCABULARY.fullmatch, classes))
        vocabulary = classes | set(pairs) | {each for each, kind in typings if kind in marks}
        declared = {each for each, kind in typings if kind in marks and kind.endswith("Class")}
        count = len(typings) + len(subclasses)
        typings = [(each, kind) for each, kind in typings if kind not in marks]
        subclasses = [link for link in subclasses if not any(map(_is_blank, link))]
        count -= len(typings) + len(subclasses)
        stated = {iri: pairs[iri] for iri in pairs if not meanings[iri] & {"type", "subclass"}}
        for iri in stated:
            if iri in _LABELS or iri.startswith((_RDF, _RDFS, _OWL)):
                stated[iri] = [pair for pair in stated[iri] if pair[0] not in vocabulary]
                count += len(pairs[iri]) - len(stated[iri])
        builder.tally.skipped["statements about classes and properties"] += count

        noun = _short_names(classes | declared, tidy)
        ends = (end for some in stated.values() for pair in some for end in pair)
        nodes = {each for each, _ in typings} | {end for end in ends if isinstance(end, str)}
        entity = _short_names(nodes, str)
        for kind in declared:
            if not _is_blank(kind):
                builder.declare(noun[kind] + NOUN)
        for each, kind in typings:
            builder.add(noun[kind] + NOUN, [entity[each]])
        for below, above in subclasses:
            builder.add_class(noun[below], noun[above])
        for iri, some in stated.items():
            for subject, object_ in some:
                self._state(iri, relation[iri], entity[subject], object_, entity)

    def _state(
        self, iri: str, relation: str, subject: str, object_: Term, entity: dict[str, str]
    ) -> None:
        builder = self._builder
        if isinstance(object_, bool):
            builder.declare(relation + ATTRIBUTE)
            builder.add(relation + ATTRIBUTE, [subject]) if object_ else builder.add_entity(subject)
        elif not isinstance(object_, str):
            builder.add(relation, [subject, object_])
        elif iri in _LABELS and object_.startswith(_TEXT):
            builder.add_entity(subject)
            builder.add_name(object_[1:-1], subject)
        else:
            builder.add(relation, [subject, entity[object_]])
            if object_.startswith(_TEXT):
                builder.add_name(object_[1:-1], object_)


def _parsed(data: bytes, name: str) -> Iterator[Any]:
    pyoxigraph, text = import_extra("pyoxigraph", "rdf"), text_of(data, name)
    try:  # N-Triples is a part of Turtle
        yield from pyoxigraph.parse(text, pyoxigraph.RdfFormat.TURTLE, base_iri="file:///")
    except SyntaxError as error:
        cause = re.sub(r"^Parser error .*?\d: ", "", error.msg)
        line = "".join(text.split("\n")[error.lineno - 1 :][:1]) if error.lineno else None
        raise DenotaError(
            f"this is not RDF: {cause}", name, error.lineno, error.offset, line
        ) from None


def _literal(text: str, datatype: str) -> Term:
    if datatype == _XSD + "boolean":
        return text in ("true", "1")
    if _NUMERIC.fullmatch(datatype):
        with suppress(ValueError):
            if math.isfinite(number := float(text)):
                return int(text) if text.lstrip("+-").isdecimal() else number
    return f"{_TEXT}{text}{_TEXT}"


def _is_blank(node: str) -> bool:
    return node.startswith(_BLANK)


def _short_names(nodes: Iterable[str], spelling: Callable[[str], str]) -> dict[str, str]:
    """Each IRI's last part. Those that would be alike get more: `foaf_name`, `schema_name`."""
    names: dict[str, str] = {}
    taken: set[str] = set()
    left = set(nodes)
    for namer in (_last_part, _with_namespace, str):
        claims = defaultdict(list)
        for node in left:
            name = node if node.startswith((_BLANK, _TEXT)) else namer(node)
            claims[spelling(name)].append((node, name))
        for spelt, ((node, name), *rivals) in claims.items():
            if spelt and not rivals and spelt not in taken:
                names[node] = name
        taken |= set(claims)
        left -= names.keys()
    # Classes or properties whose IRIs differ only in case.
    return names | {node: f"{node}_{at}" for at, node in enumerate(sorted(left), 1)}


def _last_part(iri: str) -> str:
    return unquote(re.split(r"[/#:]" if "/" not in iri else r"[/#]", iri.rstrip("/#"))[-1])


def _with_namespace(iri: str) -> str:
    namespace = re.split(r"[/#:]", iri.rstrip("/#"))[:-1]
    words = (word for part in namespace for word in re.findall(r"^(?:www\.)?([^\W\d]\w*)", part))
    return f"{['', *words][-1]}_{_last_part(iri)}"
