"""A mistake, and where it was written."""

import re
from typing import NamedTuple


class Finding(NamedTuple):
    """A note says what went unchecked, and is no mistake."""

    file: str
    line: int | None
    text: str
    is_note: bool = False

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        return f"{place}: {'note: ' * self.is_note}{self.text}"


def located(message: str, otherwise: Finding) -> Finding:
    """A message that may begin with `file:line:`, as a finding."""
    if found := re.match(r"([^\n]+?):(\d{1,9}): (.*)", message, re.DOTALL):
        return Finding(found[1], int(found[2]), found[3])
    return otherwise._replace(text=f"{otherwise.text}{message}")
