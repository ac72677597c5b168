"""The player's solutions, written out as a Sokoban collection and taken in from a file."""

from collections import Counter
from collections.abc import Sequence

from game.levels import sokoban_export as sokoban
from game.levels.identity import level_key
from game.levels.level import Level
from game.levels.load import loads
from game.play.stored_games import Steps, StoredGame, best_of, is_shipped, move_lists, replaying
from game.saves.progress import Progress
from resources.errors import InputError

_WITH_HINTS = " (with hints)"  # After the counts in a solution's title.
_MOST_NUMBERS = 8
_NOT_TAKEN = {
    "won": ("solution", "no better than one that is kept"),
    "unfinished": ("saved game", "not finished"),
    "failed": ("move list", "found not to win"),
}


class Export:
    """A `.sok` of these levels with the player's bests or, with no `progress`, their own moves."""

    def __init__(self, levels: Sequence[Level], progress: Progress | None) -> None:
        self.levels, self._progress = levels, progress
        self.done = 0  # Levels.
        self.text = ""
        self._entries: list[str] = []
        self._solved = 0
        self._left_out: dict[tuple[str, str], list[int]] = {}  # By what is left out, and why.

    def steps(self) -> Steps[None]:
        for level in self.levels:
            if obstacle := sokoban.obstacle_to(level):
                self._left_out.setdefault(("", obstacle), []).append(level.number)
            elif self._progress is None:
                self._entries.append(sokoban.whole_entry(level))
            else:
                bests = yield from self._bests(level, self._progress)
                self._entries.append(sokoban.entry_with(level, bests))
                self._solved += bool(bests)
            self.done += 1
            yield
        if not (self._solved if self._progress else self._entries):
            causes = ["No Sokoban level here is solved yet."] * bool(self._entries)
            raise InputError(" ".join(["There is nothing to export.", *causes, *self.omissions()]))
        self.text = sokoban.collection(self.levels[0], self._entries)

    def contents(self) -> str:
        solved = f", {self._solved:,} solved," if self._progress else ""
        return _counted(len(self._entries), "level") + solved

    def omissions(self) -> list[str]:
        lines = []
        for (what, cause), numbers in self._left_out.items():
            which = "s" * (len(numbers) > 1) + " " + ", ".join(map(str, numbers[:_MOST_NUMBERS]))
            more = f" and {len(numbers) - _MOST_NUMBERS:,} more" if numbers[_MOST_NUMBERS:] else ""
            lines.append(f"Left out: {what}level{which}{more}, as {cause}.")
        return lines

    def _bests(self, level: Level, progress: Progress) -> Steps[sokoban.Games]:
        """Each is replayed on the level as another program will read it."""
        key = level_key(level)
        own = [best for by in ("moves", "pushes") if (best := progress.best(key, by))]
        bests = own or list(filter(None, [progress.best(key, "hinted")]))
        if not bests:
            return []
        texts = tuple(dict.fromkeys(best.text.replace("w", "") for best in bests))
        plain = loads(sokoban.entry_with(level, []))[0].with_draft(solutions=texts)
        wins = best_of((yield from replaying(plain)))
        if not wins:
            why = "your solution of ", "it does not win by Sokoban's own rules"
            self._left_out.setdefault(why, []).append(level.number)
        names = ["Solution/Moves", "Solution/Pushes"] if wins[1:] else ["Solution"]
        mark = "" if own else _WITH_HINTS
        return [(f"{n} {win.counts}{mark}", win.text) for n, win in zip(names, wins, strict=False)]


class Import:
    """What a file's solutions would add to the player's records. Only `store` changes those."""

    def __init__(self, levels: Sequence[Level], progress: Progress) -> None:
        self.levels, self._progress = levels, progress
        self.done = 0  # Levels.
        self.gains: list[tuple[str, StoredGame, bool]] = []  # A level's key, and whether hinted.
        self._not_taken: Counter[str] = Counter()
        if any(map(is_shipped, levels)):
            raise InputError("The solutions that come with the game cannot be taken in.")

    def steps(self) -> Steps[None]:
        for level in self.levels:
            if move_lists(level):
                self.weigh(level, (yield from replaying(level)))
            self.done += 1

    def weigh(self, level: Level, games: Sequence[StoredGame]) -> None:
        key, notes = level_key(level), level.draft.notes
        hinted = [game for game in games if f" {game.counts}{_WITH_HINTS}" in notes]
        offers = [(key, game, False) for game in best_of([g for g in games if g not in hinted])]
        offers += [(key, game, True) for game in best_of(hinted)[:1]]
        gains = [offer for offer in offers if _is_a_gain(self._progress, *offer)]
        self.gains += gains
        self._not_taken.update(game.result for game in games)
        self._not_taken["won"] -= len(gains)

    def store(self) -> None:
        """A star is earned only by playing."""
        for key, game, is_hinted in self.gains:
            record = self._progress.record_hinted if is_hinted else self._progress.record_solution
            record(key, game.text.lower(), game.pushes)

    def is_in(self, progress: Progress) -> bool:
        return not any(_is_a_gain(progress, *gain) for gain in self.gains)

    def contents(self) -> str:
        levels = len({key for key, _, _ in self.gains})
        return f"{_counted(len(self.gains), 'solution')} for {_counted(levels, 'level')}"

    def omissions(self) -> list[str]:
        return [
            f"Left out: {_counted(self._not_taken[result], noun)} {cause}."
            for result, (noun, cause) in _NOT_TAKEN.items()
            if self._not_taken[result]
        ]


def _is_a_gain(progress: Progress, key: str, game: StoredGame, is_hinted: bool) -> bool:
    if is_hinted:
        best = progress.best(key, "hinted")
        return best is None or game.moves < best.moves
    by_moves, by_pushes = progress.best(key, "moves"), progress.best(key, "pushes")
    return (
        not (by_moves and by_pushes)
        or (game.moves, game.pushes) < (by_moves.moves, by_moves.pushes)
        or (game.pushes, game.moves) < (by_pushes.pushes, by_pushes.moves)
    )


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
