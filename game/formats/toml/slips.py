"""The usual causes of a TOML syntax error, which tomllib reports only as a place."""

import re

# Each pattern is tried on the line that tomllib stopped at. The first that fits is the cause.
_SLIPS = {
    "[=\\[{,]\\s*+[\u2018\u2019\u201c\u201d\u201e]|[\u2019\u201d]\\s*+$|^\\s*+[\u2018\u201c]": (
        "these quotes are curly, as a word processor makes them: type \" or ' instead"
    ),
    r"^\s*+(?:import \w|from [\w.]+ import |(?:def|class) \w+\s*+[(:]|print\(|@\w+\s*+$)": (
        "this is Python. A Python mod goes in a .py file, and is loaded with --mod"
    ),
    r"[=\[,]\s*+(?:True|False|TRUE|FALSE)\b": "write true and false in lower case",
    r"=\s*+(?:None|null|nil)\b": "TOML has no empty value: leave the key out",
    r"""(?:^|[{,])\s*+["']?[^\s"'=:]++["']?\s*+:""": "write = between a key and its value, not :",
    r"=\s*+\(": "a list goes in square brackets, not round ones",
    r"^\s*+//": "a comment begins with #",
    r"=\s*+(?!true\b|false\b)[^\W\d]": "text goes in quotes",
}
_LONGEST = 300


def slip_in(line: str, column: int) -> str | None:
    """What is probably wrong near this column, which counts from 1."""
    near = line[max(0, column - _LONGEST) : column + _LONGEST]
    for pattern, cause in _SLIPS.items():
        for found in re.finditer(pattern, near):
            place = min(column, _LONGEST)
            if found.start() <= place <= found.end() + 1 or found.start() == 0:
                return cause
    return None
