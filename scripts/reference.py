"""Write docs/reference.md from the docstrings of the public API. Run it with `make reference`."""

import ast
import inspect
import re
import textwrap
from functools import cached_property
from itertools import groupby, pairwise
from pathlib import Path

import denota

PAGE = Path(__file__).resolve().parent.parent / "docs" / "reference.md"
OPENING = """\
# Python reference

Every name here comes from `import denota`, and `help()` shows the same text. The tests run each
example. `make reference` writes this page from the docstrings, so make changes there."""

# A name goes in the first section whose pattern is found in the name of its module.
SECTIONS = {
    "Worlds and queries": r"\.world|engine|api\.(answers|spelling|starting)",
    "Logic": r"logic|api\.(reductions|inference)",
    "English": r"english",
    "Exercises": r"teaching|exercises",
    "Spaces": r"space|recipe|tun(e|ing)|text|corpora",
    "Evaluation": r"evaluation|ablation|scores|maps|tables",
    "Downloads and errors": r"",
}


def page():
    contents, entries = [], []
    for title, names in sections().items():
        links = ", ".join(f"[{name}](#{anchor(name)})" for name in names)
        contents.append(f"| {title} | {links} |")
        entries += [f"## {title}", *(entry(name) for name in names)]
    table = "\n".join(["| Topic | Names |", "|---|---|", *contents])
    return "\n\n".join([OPENING, table, *entries]) + "\n"


def sections():
    """The names in each: functions, classes and then constants, each from the largest down."""

    def order(name):
        thing = getattr(denota, name)
        size = len(members(thing)) if inspect.isclass(thing) else len(thing.__doc__)
        return not inspect.isfunction(thing), not callable(thing), -size, name

    found = {title: [] for title in SECTIONS}
    for name in sorted(denota.__all__, key=order):
        home = denota._HOMES[name]
        found[next(title for title in SECTIONS if re.search(SECTIONS[title], home))].append(name)
    return {title: names for title, names in found.items() if names}


def heading(name):
    thing = getattr(denota, name)
    return f"class {name}" if inspect.isclass(thing) else f"{name}()" if callable(thing) else name


def anchor(name):
    return heading(name).lower().replace(" ", "-").removesuffix("()")


def entry(name):
    thing, parts = getattr(denota, name), [f"### {heading(name)}"]
    if not callable(thing):
        parts.append(", ".join(f"`{value}`" for value in thing))
    elif inspect.isfunction(thing):
        parts += [signature(name, thing), markdown(inspect.getdoc(thing))]
    else:
        parts.append(markdown(inspect.getdoc(thing)))
        methods = {key: member for key, member in members(thing).items() if inspect.getdoc(member)}
        values = attributes(thing) | {
            key: inspect.getdoc(member) for key, member in methods.items() if is_property(member)
        }
        parts.append("\n".join(bullet(key, text) for key, text in values.items()))
        for key, method in methods.items():
            if not is_property(method):
                parts += [f"#### {name}.{key}", signature(key, method)]
                parts.append(markdown(inspect.getdoc(method)))
    return "\n\n".join(filter(None, parts))


def members(kind):
    """A class's public methods and properties, in the order of its source."""
    owners = [owner for owner in kind.__mro__ if owner.__module__.startswith("denota")]
    names = (name for owner in owners for name in vars(owner) if not name.startswith("_"))
    found = {name: getattr(kind, name) for name in names}
    return {
        name: member
        for name, member in found.items()
        if is_property(member) or inspect.isfunction(member) or inspect.ismethod(member)
    }


def is_property(member):
    return isinstance(member, property | cached_property)


def definition(thing):
    """The syntax tree of a class, function or property."""
    thing = getattr(thing, "fget", None) or getattr(thing, "func", thing)
    return ast.parse(textwrap.dedent(inspect.getsource(thing))).body[0]


def attributes(kind):
    """A class's fields and what its `__init__` sets, each with the string below it."""
    body = definition(kind).body
    starts = [node.body for node in body if getattr(node, "name", None) == "__init__"]
    found = {}
    for block in (body, *starts):
        for node, below in pairwise([*block, None]):
            is_text = isinstance(below, ast.Expr) and isinstance(below.value, ast.Constant)
            if block is body:
                names = [node.target.id] if isinstance(node, ast.AnnAssign) else []
            else:
                names = [
                    part.attr
                    for part in ast.walk(node)
                    if isinstance(part, ast.Attribute) and isinstance(part.ctx, ast.Store)
                ]
            if public := "`, `".join(name for name in names if not name.startswith("_")):
                found[public] = below.value.value if is_text else ""
    return found


def signature(name, function):
    """With the defaults and the type of the result. An editor shows the other types."""
    given = inspect.signature(function).parameters.values()
    plain = [each.replace(annotation=each.empty) for each in given if each.name != "self"]
    returns = definition(function).returns
    result = ast.unparse(returns).strip("'") if returns else "None"
    line = f"{name}{inspect.Signature(plain)}" + f" -> {result}" * (result != "None")
    wrapped = textwrap.fill(line, 96, subsequent_indent="    ", break_on_hyphens=False)
    return f"```text\n{wrapped}\n```"


def markdown(docstring):
    """Examples are fenced, and a section such as `Args:` becomes a list."""
    parts = []
    paragraphs = docstring.split("\n\n")
    for is_example, group in groupby(paragraphs, lambda text: text.startswith(">>>")):
        if is_example:
            example = re.sub(r" +# doctest:.*", "", "\n".join(group))
            parts.append(f"```pycon\n{example}\n```")
        else:
            parts += map(prose, group)
    return "\n\n".join(parts)


def prose(paragraph):
    title, _, rest = paragraph.partition("\n")
    if title not in ("Args:", "Attributes:"):
        return re.sub(r"\A(Returns|Raises):\s+", r"\1: ", re.sub(r"\n +", "\n", paragraph))
    items = (item.partition(":") for item in re.split(r"\n(?=\S)", textwrap.dedent(rest)))
    return "\n".join(bullet(name, text) for name, _, text in items)


def bullet(name, text):
    text = " ".join(text.partition(">>>")[0].split())
    return f"- `{name}`" + (text and f": {text}")


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
