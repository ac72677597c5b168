"""`kinds`: list the kinds with all that they inherit."""

import json
from argparse import Namespace
from typing import Any

from game.cli.common import catalogue_of, print_json
from game.cli.tables import print_table
from game.play.snapshot import kind_as_json


def run(args: Namespace) -> int:
    catalogue = catalogue_of(args)
    kinds: list[dict[str, Any]] = [
        {
            "name": name,
            "symbol": template.symbol or None,
            "description": template.description,
            "components": kind_as_json(catalogue, template),
        }
        for name, template in catalogue.kinds.items()
    ]
    if args.json:
        print_json({"kinds": kinds})
    else:
        rows = (
            (kind["name"], kind["symbol"] or "", _describe(kind["description"], kind["components"]))
            for kind in kinds
        )
        print_table(("Kind", "Symbol", "Description and components"), rows)
    return 0


def _further(also: object) -> list[dict[str, Any]]:
    """The other effects of a list, each of which is shown as the first is."""
    return [each for each in also if isinstance(each, dict)] if isinstance(also, list) else []


def _describe(description: str, components: dict[str, dict[str, Any]]) -> str:
    parts = []
    effects = (
        (name, each)
        for name, values in components.items()
        for each in (values, *_further(values.get("also")))
    )
    for name, values in effects:
        shown = [
            f"{field}={json.dumps(value, ensure_ascii=False)}"
            for field, value in values.items()
            if value not in ("", []) and not (field == "also" and _further(value))
        ]
        parts.append(f"{name}({', '.join(shown)})" if shown else name)
    return f"{description}\n{' '.join(parts)}".strip()
