"""A small model as it is written on a blackboard: a domain, and a set for each word."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from denota.errors import DenotaError
from denota.files.disk import PathName
from denota.files.tables import printable
from denota.logic.drawing import draw_model, save_figure
from denota.logic.latex import latex
from denota.logic.notation import respell
from denota.logic.spelling import TRUTHS, read_word, word, write_word
from denota.world.facts import Facts

Row = tuple[str, ...]

_NAME = r"""'(?:[^'\\]|\\.)*'|-?\w+(?:[-.]\w+)*"""
_DEFINITION = re.compile(
    rf"(?:[IVF]\(|⟦|\(\()?({_NAME})(?:⟧|\)\)?)?\s*(?:=>|[=:]|(?=[{{∅]))\s*"
    rf"(\{{[^{{}}]*\}}|∅|[⊤⊥]|{_NAME})[\s;,.]*"
)
_TUPLE = re.compile(rf"[(⟨<]([^()⟨⟩<>]*)[)⟩>]|({_NAME})")
_DOMAIN = ("domain", "universe", "D", "U", "D_e", "De")
_TRUTHS = TRUTHS | {"1": True, "t": True, "0": False, "f": False}


@dataclass(frozen=True, repr=False)
class SmallModel:
    """A model small enough to write out. It prints in the notation of sets.

    Attributes:
        domain: The entities.
        extensions: For each word and number of places, the tuples that it is true of. A true
            sentence letter has the empty tuple, and a function has its value last.
        aliases: The bearers of names that are not themselves in the domain.

    >>> model = denota.SmallModel.from_text("domain {a, b}; dog = {a}; chase = {(a, b)}")
    >>> print(model.logical_forms())
    [a], [b]
    dog(a)
    chase(a, b)
    """

    domain: Sequence[str]
    extensions: Mapping[tuple[str, int], Sequence[Row]]
    aliases: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def from_text(cls, text: str, letters: Iterable[str] = ()) -> "SmallModel":
        """Read `domain {a, b}; man = {a}; john = a; p = true`.

        Args:
            text: Definitions, parted by semicolons or lines.
            letters: Sentence letters, for which 1, 0, T and F are truth values and not entities.
        """
        text, position = respell(text), 0
        definitions: dict[str, str] = {}
        while position < len(text):
            if not (found := _DEFINITION.match(text, position)):
                cause = "a model is written like this: domain {a, b}; dog = {a}; see = {(a, b)}"
                raise DenotaError(cause, column=1, text=text[position:].partition("\n")[0])
            name = "domain" if found[1] in _DOMAIN or found[1].lower() == "domain" else found[1]
            if name in definitions:
                raise DenotaError(f"this model defines {name} twice")
            definitions[name], position = found[2], found.end()
        return _from_definitions(definitions, {letter.lower() for letter in letters})

    def definitions(self) -> list[tuple[str, str]]:
        """Each name and word with its value, as text."""
        lines = [(_written(name), _written(bearer)) for name, bearer in self.aliases.items()]
        for (label, places), rows in self.extensions.items():
            lines.append((_written(label), _set(rows) if places else str(bool(rows)).lower()))
        return lines

    def logical_forms(self) -> str:
        """The model as a world's file. A sentence letter is true of everything or of nothing."""
        everything = [(entity,) for entity in self.domain]
        lines = [", ".join(f"[{_written(entity)}]" for entity in self.domain)]
        lines += [f"{_written(name)}.n({_written(id)})" for name, id in self.aliases.items()]
        for (label, places), rows in self.extensions.items():
            rows = rows if places or not rows else everything
            unused = ("_",) * places if places > 1 else ()
            lines.append(", ".join(self._fact(label, row) for row in rows or [unused]))
        return "\n".join(lines)

    def _fact(self, label: str, row: Row) -> str:
        numbers = [id for id in row if re.match(r"-?\d", id) and id not in self.domain]
        terms = (f"={id}" if id in numbers else _written(id) for id in row)
        return f"{_written(label)}({', '.join(terms)})"

    def latex(self) -> str:
        """An `align*`, which needs amsmath and amssymb."""
        lines = [f"D &= {_broken(self._domain())}"]
        lines += [f"{latex(f'⟦{name}⟧')} &= {_broken(value)}" for name, value in self.definitions()]
        return "\\begin{align*}\n" + " \\\\\n{}".join(lines) + "\n\\end{align*}"

    def svg(self) -> str:
        """A diagram, with an arrow for each pair in a relation."""
        notes = {entity: list[str]() for entity in self.domain}
        arrows: dict[Row, list[str]] = {}
        others = []
        for name, bearer in self.aliases.items():
            notes[bearer].append(f"= {name}")
        listed = self.definitions()[len(self.aliases) :]
        for ((label, places), rows), line in zip(self.extensions.items(), listed, strict=True):
            if rows and places in (1, 2) and all(id in notes for row in rows for id in row):
                for row in rows:
                    (notes[row[0]] if places == 1 else arrows.setdefault(row, [])).append(label)
            else:
                others.append(" = ".join(line))
        return draw_model(notes, arrows, others)

    def save(self, path: PathName) -> None:
        """Write LaTeX to a `.tex` file, a diagram to `.svg`, and logical forms to `.txt`."""
        save_figure(path, self.logical_forms, self.latex, self.svg)

    def to_json(self) -> dict[str, Any]:
        return {"domain": list(self.domain), "values": dict(self.definitions())}

    def __repr__(self) -> str:
        lines = [f"domain {self._domain()}", *map(" = ".join, self.definitions())]
        return printable("; ".join(lines))

    def _repr_svg_(self) -> str:
        return self.svg()

    def _domain(self) -> str:
        return _set([(entity,) for entity in self.domain])


def stated_model(facts: Facts) -> SmallModel:
    """All that a world states, in whatever situation."""
    terms = [*facts.entities, *map(str, facts.values)]
    extensions: dict[tuple[str, int], dict[Row, None]] = {
        (label, kind if isinstance(kind, int) else 1): {} for label, kind in facts.declared
    }
    attributes = set(facts.table("stated1")[0].tolist())
    for name in ["types", *facts.fact_tables]:
        table = facts.table(name) if name == "types" else facts.table(name)[:-1]
        for label, *codes in table.T.tolist():
            tag = ".n" if name == "types" and label in attributes else ""  # an orange orange
            rows = extensions.setdefault((facts.labels[label] + tag, len(codes)), {})
            rows[tuple(terms[code] for code in codes)] = None
    return SmallModel(list(facts.entities), {key: list(rows) for key, rows in extensions.items()})


def is_set_notation(text: str) -> bool:
    """Whether a model is written with sets, and not as logical forms or NLTK's valuation."""
    text = re.sub(r"<\w+ id=|[#%].*", "", text)
    return "=>" not in text and bool(re.search(r"[{∅]|\w\s*=|\A[IV]\(\w+\)\s*=", text))


def _from_definitions(definitions: dict[str, str], letters: set[str]) -> SmallModel:
    stated = definitions.pop("domain", None)
    domain = dict.fromkeys(id for row in _rows(stated or "") for id in row)
    extensions: dict[tuple[str, int], list[Row]] = {}
    aliases = {}
    for name, value in definitions.items():
        label, rows = read_word(name).text, _rows(value)
        if value.lower() in (_TRUTHS if label.lower() in letters else TRUTHS):
            extensions[label, 0] = [()] * _TRUTHS[value.lower()]
            continue
        if stated and (strangers := [id for row in rows for id in row if id not in domain]):
            raise DenotaError(f"{label} has {strangers[0]}, which is not in the domain")
        domain |= dict.fromkeys(id for row in rows for id in row)
        if value[0] not in "{∅":
            aliases[label] = rows[0][0]
        elif len(set(map(len, rows))) > 1:
            raise DenotaError(f"the members of {label} differ in length")
        else:
            extensions[label, len(rows[0]) if rows else 1] = rows
    return SmallModel(list(domain) or ["a"], extensions, aliases)


def _rows(text: str) -> list[Row]:
    members = (re.findall(_NAME, inside or lone) for inside, lone in _TUPLE.findall(text))
    try:
        return [tuple(read_word(id).text for id in member) for member in members if member]
    except ValueError as error:
        raise DenotaError(f"{error} is no escape; write a backslash as \\\\") from None


def _written(label: str) -> str:
    return label if re.fullmatch(r"\w+(\.[na])?|-?[0-9.]+", label) else write_word(word(label))


def _set(rows: Sequence[Row]) -> str:
    members = (", ".join(map(_written, row)).join("()" if row[1:] else ["", ""]) for row in rows)
    return f"{{{', '.join(members)}}}" if rows else "∅"


def _broken(members: str) -> str:
    """A set in LaTeX, on as many lines of an `align*` as it needs."""
    lines = [""]
    for member in re.findall(r"(?:'(?:[^'\\]|\\.)*'|\([^()]*\)|[^,])+,?", members):
        lines += [""] if len(lines[-1] + member) > 60 else []
        lines[-1] += member
    return " \\\\\n&\\qquad ".join(map(latex, lines))
