"""A space's size, settings and provenance, as JSON and as text."""

from collections.abc import Mapping, Sequence
from typing import Any

from denota.files.tables import printable
from denota.space.blocks import Block
from denota.space.settings import Settings
from denota.wording import counted


def describe(
    sizes: Mapping[str, Any],
    blocks: Sequence[Block],
    about: Mapping[str, Any],
    worlds: Sequence[Mapping[str, Any]],
) -> dict[str, Any]:
    headers = [dict(block.header) for block in blocks if "settings" in block.header]
    origins = {"world": next(iter(worlds), None), "worlds": list(worlds)}
    return {"kind": "space", **sizes, "blocks": headers, "about": dict(about), **origins}


def description_text(description: Mapping[str, Any]) -> str:
    rows, dimensions = description["rows"], description["dimensions"]
    title = f"A space of {counted(rows, 'row')} and {counted(dimensions, 'dimension')}"
    blocks, total = description["blocks"], description["total"]
    if isinstance(total, float) or any(block.get("witnesses") for block in blocks):
        title += f", whose raw cells add up to {total:,}"  # they may be sums of anything
    elif total is not None:
        title += f", from {counted(total, 'co-occurrence')}"
    lines = [title]
    for world in description["worlds"]:
        sources = ", ".join(world["sources"]) or "not saved"
        lines.append(f"world: {sources} (hash {world['digest'][:12]})")
    for key, value in description["about"].items():
        if key not in ("total", "recipe_text", "left_out"):
            shown = ", ".join(map(str, value)) if isinstance(value, list) else value
            lines.append(f"{key.replace('_', ' ')}: {shown}")
    for number, block in enumerate(blocks, 1):
        name = f"block {number} (share {block['share']:g})" if len(blocks) > 1 else "settings"
        lines.append(f"{name}: {_block_text(block)}")
    return "\n".join(map(printable, lines))


def _block_text(block: Mapping[str, Any]) -> str:
    unusual = Settings.of(block["settings"]).unusual()
    items = []
    if names := [rule["name"] for rule in block.get("rules", ()) if rule["name"] != "<query>"]:
        items.append(f"rules {'+'.join(names)}")
    items += [
        f"{name.replace('_', '-')} {f'{value:g}' if isinstance(value, float) else value}"
        for name, value in block["settings"].items()
        if name in unusual or name == "weight"
    ]
    if block["dimensions"] != block["raw_dimensions"]:
        items.append(f"{block['raw_dimensions']:,} dimensions reduced to {block['dimensions']:,}")
    return ", ".join(items)
