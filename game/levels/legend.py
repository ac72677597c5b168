"""`LegendQuestions`: what an imported file's symbols mean, asked one symbol at a time."""

from collections.abc import Callable

from game.formats.draft import Legend, Stack
from game.levels.level import Level

Read = Callable[[Legend], list[Level]]

_UNANSWERED = "?"  # With a symbol after it, it holds that symbol's place. No kind has such a name.
_MOST_SYMBOLS = 100
_USUAL: tuple[Stack, ...] = (
    *((name,) for name in ("floor", "wall", "player", "crate", "goal")),
    ("goal", "crate"),
    ("goal", "player"),
    *((name,) for name in ("pellet", "power_pellet", "ghost")),
)


class LegendQuestions:
    """The answers so far, and the file as they make it. `read` loads the file with a legend."""

    def __init__(self, levels: list[Level], index: int, read: Read) -> None:
        self.levels, self.index, self._read = levels, index, read
        draft = levels[index].draft
        unknown = (
            symbol
            for each in (draft, *(level.draft for level in levels))
            for symbol in each.unknown
        )
        self.asked = [*dict.fromkeys(unknown)][:_MOST_SYMBOLS]
        # What the reader took for granted may be wrong too: a dot is a goal, a pellet or floor.
        used = set("".join(draft.rows))
        self.assumed = {symbol: kinds for symbol, kinds in draft.legend.items() if symbol in used}
        self.answers = dict(self.assumed)
        others = sorted(self.level.catalogue.kinds)
        self.choices = [*dict.fromkeys((*_USUAL, *((name,) for name in others)))]
        self._reread(self.answers)

    @property
    def level(self) -> Level:
        return self.levels[min(self.index, len(self.levels) - 1)]

    @property
    def unanswered(self) -> list[str]:
        """Those on this board. Another board that has one left is merely broken."""
        used = {kind for cell in set("".join(self.level.draft.rows)) for kind in self.stack(cell)}
        return [symbol for symbol in self.asked if _UNANSWERED + symbol in used]

    @property
    def flag(self) -> str:
        """The same answers for the command line."""
        entries = ",".join(f"{symbol}={'+'.join(kinds)}" for symbol, kinds in self.answers.items())
        quote = "'" if any(each in entries for each in '$`"!\\') else '"'
        return f"--legend={quote}{entries}{quote}"

    def answer(self, symbol: str, kinds: Stack) -> None:
        self._reread({**self.answers, symbol: kinds})

    def stack(self, cell: str) -> Stack:
        """The kinds at one character of the level's rows."""
        return self.level.draft.legend.get(cell, (_UNANSWERED + cell,))

    def _reread(self, answers: dict[str, Stack]) -> None:
        """If the reader refuses the answers, it raises and nothing changes."""
        self.levels = self._read({each: (_UNANSWERED + each,) for each in self.asked} | answers)
        self.answers = answers


def symbol_held_by(kind: str) -> str | None:
    """The unanswered symbol that this name stands in for, if it is no real kind."""
    return kind[1:] if kind.startswith(_UNANSWERED) else None
