"""`Level`: a draft checked against its pack's kinds, from which worlds are built."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

from components import Ends, Mimics, Player
from game.formats.draft import Draft
from game.levels import digits
from game.levels.fields import FieldError, check_condition
from game.levels.kinds import Source
from game.levels.mods import definitions
from game.levels.pack import LoadedPack, checked_settings
from resources.catalogue import FLOOR, WALL, Template
from resources.errors import LevelError, unknown
from resources.grid import Grid
from resources.observed import ObservedWorld
from resources.rules import Pace, Rules
from resources.world import World
from systems.helpers.goals import BY_AN_EFFECT, WIN_CONDITIONS

MAX_GHOSTS = 10_000
MAX_COMPONENTS = 3_200_000  # Each takes some 240 bytes in a world.
_DEFAULT_WIN = ("pellets", "goals")  # Those of them that the map has.


class Level:
    """A level that is ready to play, unless it has an `error`.

    `title`, `number`, `pace`, `width`, `height` and `error` are public. The rest is private.
    """

    def __init__(self, loaded_pack: LoadedPack, draft: Draft, number: int) -> None:
        self.number = number
        self.title = draft.title
        self.width = max(map(len, draft.rows), default=0)
        self.height = len(draft.rows)
        self.error = draft.error

        self.loaded_pack = loaded_pack
        self.pack = loaded_pack.pack
        self.draft = draft
        name = draft.file or loaded_pack.source.name
        self.source = Source(name, loaded_pack.source.folder, draft.key_lines)
        self.scope = loaded_pack.scope
        self.counts: dict[str, int] = {}  # By kind, `wall` included.
        self.size = 0  # The components that its world starts with.
        self.rules = Rules("turns", (), 1, False)
        if self.error is None:
            try:
                self._check()
            except LevelError as error:
                self.error = str(error)
        self.catalogue = loaded_pack.catalogue(self.scope)
        self.pace: Pace = self.rules.pace

    def __repr__(self) -> str:
        return f"<Level {self.number}: {self.title!r}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Level, (self.loaded_pack, self.draft, self.number)

    def with_settings(self, **settings: Any) -> "Level":
        return self.with_draft(settings={**self.draft.settings, **settings})

    def with_draft(self, **changes: Any) -> "Level":
        return Level(self.loaded_pack, replace(self.draft, **changes), self.number)

    @cached_property
    def symbols(self) -> Mapping[str, tuple[Template, ...]]:
        """What each symbol puts in a cell, floor left out."""
        return {symbol: self._stack(symbol) for symbol in self.scope.symbols}

    def stacks(self) -> Iterator[tuple[int, tuple[Template, ...]]]:
        """Each cell that is not bare floor, with its kinds, in reading order. Patterns follow."""
        symbols, width = self.symbols, self.width
        for y, row in enumerate(self.draft.rows):
            for cell, symbol in enumerate(row, y * width):
                if stack := symbols.get(symbol):
                    yield cell, stack

    def build_world(
        self, seed: int, stacks: Iterable[tuple[int, tuple[Template, ...]]] | None = None
    ) -> World:
        """A new world with all of `self.stacks()`, or only these."""
        if self.error is not None:
            raise LevelError(self.error)
        grid = Grid(self.width, self.height, self.rules.wrap)
        grid.patterns = [[] for _ in range(self.rules.patterns)]
        placements, size = [], len(grid.walls)
        for cell, stack in stacks or self.stacks():
            if cell >= size:
                names = (template.name for template in stack if template.name != WALL)
                grid.patterns[cell // size - 1] += ((cell % size, name) for name in names)
                continue
            for template in stack:
                if template.name == WALL:
                    grid.walls[cell] = 1
                else:
                    placements.append((cell, template))
        world_type = ObservedWorld if self.pace == "turns" else World
        world = world_type(self.catalogue, grid, self.rules, seed)
        world.populate(placements)
        return world

    def _stack(self, symbol: str) -> tuple[Template, ...]:
        names = self.scope.symbols.get(symbol, ())
        if digits.is_crate(symbol, names):
            return (digits.template(self.scope, symbol),)
        return tuple(self.scope.kinds[name] for name in names if name != FLOOR)

    def _check(self) -> None:
        draft, source = self.draft, self.source
        beneath = self.loaded_pack.scope_with(draft.pack_legend)
        own = beneath.with_kinds(definitions(draft.kinds, source))
        try:
            self.scope = own.with_legend(draft.legend, source, draft.kinds)
        except LevelError as error:
            raise self._wrong_case({FLOOR, *own.kinds}) or error from None
        has: Counter[str] = Counter()
        used = Counter("".join(draft.rows))
        for symbol, count in used.items():
            for template in self._stack(symbol):
                self.counts[template.name] = self.counts.get(template.name, 0) + count
                for component in template.components:
                    has[component.__name__] += count
                if Mimics in template.components:
                    has["Player"] -= count
        self.rules = self._rules(has)
        # Each entity also gets a Position and a Kind. A wall is no entity.
        things = ((self.scope.kinds[name], n) for name, n in self.counts.items() if name != WALL)
        self.size = sum((len(kind.components) + 2) * count for kind, count in things)
        if strays := [symbol for symbol in used if symbol not in self.scope.symbols]:
            raise self._stray_symbol(strays[0])
        if has["Player"] != 1:
            players = f"{has['Player']} players" if has["Player"] else "no player"
            raise self.map_error(0, f"the level has {players}; it needs exactly one")
        if self.size > MAX_COMPONENTS:
            cause = (
                f"its things have {self.size:,} components, past the limit of {MAX_COMPONENTS:,}"
            )
            raise self.map_error(0, cause)
        if has["Ghost"] > MAX_GHOSTS:
            cause = f"{has['Ghost']:,} ghosts are past the limit of {MAX_GHOSTS:,}"
            raise self.map_error(0, cause)
        if self.rules.patterns:
            self._set_patterns_apart()

    def _set_patterns_apart(self) -> None:
        """The map is then the board with each pattern below it, all of one height."""
        rows, parts = self.draft.rows, self.rules.patterns + 1
        if len(rows) % parts:
            cause = f"the map's {len(rows)} rows do not make a board and {parts - 1} of its height"
            raise self.source.error("patterns", cause)
        height = len(rows) // parts
        for y, row in enumerate(rows[height:], height):
            if any(kind.has(Player) for symbol in set(row) for kind in self._stack(symbol)):
                raise self.map_error(y, "the player is in a pattern, not on the board")
        self.height = height

    def _rules(self, has: Counter[str]) -> Rules:
        is_maze = has["Ghost"] or has["Pellet"] or has["PowerPellet"]
        settings: dict[str, Any] = {
            "pace": "realtime" if is_maze else "turns",
            "win": tuple(name for name in _DEFAULT_WIN if has[WIN_CONDITIONS[name].__name__]),
            "lives": 1 if has["Block"] else 3,
            "coast": not has["Block"],
        }
        if any(map(_can_win, (self.scope.kinds[name] for name in self.counts))):
            settings["win"] = (BY_AN_EFFECT,)
        rules = Rules(**settings | checked_settings(self.draft.settings, self.source))
        named = (*WIN_CONDITIONS, BY_AN_EFFECT, *self.loaded_pack.wins)
        for condition in (each for each in rules.win if each not in named):
            try:
                if condition.strip().isidentifier() or not condition.strip():
                    raise FieldError("win", unknown("value", condition, named))
                check_condition("win", condition, self.scope.components)
            except FieldError as error:
                raise self.source.error("win", error.cause) from None
        return rules

    def _wrong_case(self, known: set[str]) -> LevelError | None:
        for symbol, names in self.draft.legend.items():
            for name in names:
                if name not in known and name.lower() in known:
                    cause = f"unknown kind {name!r}: letter case matters, so write {name.lower()!r}"
                    return self.source.error(f"legend.{symbol}", cause)
        return None

    def _stray_symbol(self, symbol: str) -> LevelError:
        y, row = next((y, row) for y, row in enumerate(self.draft.rows) if symbol in row)
        cause = f"unknown symbol {symbol!r} in row {y + 1}, column {row.index(symbol) + 1}"
        if symbol.swapcase() in self.scope.symbols:
            cause += f"; letter case matters, and the nearest is {symbol.swapcase()!r}"
        known = " ".join(sorted(self.scope.symbols.keys() - {" ", *digits.LEGEND}))
        return self.map_error(y, f"{cause}. Use {known}, a digit, or add it to a legend")

    def map_error(self, row: int, cause: str) -> LevelError:
        place = f":{self.draft.line + row}" if self.draft.line else ""
        return LevelError(f"{self.source.name}{place}: level {self.number}: {cause}")


def _can_win(kind: Template) -> bool:
    ends = Ends(**kind.components[Ends]) if Ends in kind.components else Ends()
    return any(each.result == "won" for each in (ends, *ends.also))
