"""What is wrong with a level. Each finding is certain, but one with none may be unsolvable."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations
from typing import Literal, NamedTuple

from game.editor.contents import BoardContents, Thing
from game.editor.level_kinds import without_line
from game.editor.reach import reachable
from game.editor.stacking import selects
from game.levels.level import Level
from game.play.verification import fault_of
from resources.errors import InputError

Selector = tuple[str, ...]

_MOST_SELECTORS_COMBINED = 6
# What these name can only be gained through `Becomes`, as with tags.
_STEADY = frozenset(("Block", "Player", "Ghost", "Pushable", "Pullable"))
_CONDITIONS = {"pellets": "Pellet", "power_pellets": "PowerPellet", "goals": "Goal"}


class Finding(NamedTuple):
    severity: Literal["error", "warning", "note"]
    text: str
    cells: tuple[int, ...] = ()


def findings(level: Level) -> list[Finding]:
    """The worst first."""
    census = BoardContents(level)
    if level.error is not None:
        return [_error(level, level.error, census)]
    found = list(_stored_win(level))
    if foreign := census.foreign_systems():
        names = ", ".join(foreign)
        return [*found, Finding("note", f"Reach and blocks go unchecked: {names} adds rules")]
    checks = (_out_of_reach, _too_few_blocks, _nothing_to_win, _loose_ends)
    return [finding for check in checks for finding in check(census)] + found


def _error(level: Level, error: str, census: BoardContents) -> Finding:
    if level.draft.error is not None:
        return Finding("error", error)
    if strays := sorted(census.counts.keys() - level.scope.symbols.keys() - {"\0"}):
        text = f"Unknown symbol {', '.join(map(repr, strays[:8]))}: paint over it"
        return Finding("error", text, tuple(census.cells_of(strays)))
    players = census.count(lambda thing: "Player" in thing.parts)
    cells = census.cells_of(census.symbols(lambda thing: "Player" in thing.parts))
    if players > 1:
        return Finding("error", f"There are {players} players: erase all but one", tuple(cells))
    return Finding("error", error if players else "There is no player: paint one")


def _stored_win(level: Level) -> Iterator[Finding]:
    try:
        fault = fault_of(level)
    except InputError as error:
        fault = without_line(str(error))
    if fault:
        stored = "solution" if level.pace == "turns" else "recording"
        yield Finding("warning", f"The stored {stored} no longer holds: {fault}")


def _out_of_reach(census: BoardContents) -> Iterator[Finding]:
    ghosts = [thing for thing in census.everything if "Ghost" in thing.possible]
    others = ghosts + census.arrivals

    def is_bare_goal(things: list[Thing]) -> bool:
        if len(things) != 1 or not things[0].is_only("Goal"):
            return False
        takes = things[0].parts["Goal"]["takes"]
        return _is_steady(takes) and not any(t.may_be(partial(selects, takes)) for t in others)

    wanted = {
        "pellet": census.symbols(lambda thing: thing.is_only("Pellet")),
        "power pellet": census.symbols(lambda thing: thing.is_only("PowerPellet")),
        "goal": {symbol for symbol, things in census.things.items() if is_bare_goal(things)},
    }
    # A ghost that carries a portal, or turns into something else, could take play anywhere.
    if not any(wanted.values()) or any(ghost.possible & {"Portal", "Becomes"} for ghost in ghosts):
        return
    reached = reachable(census)
    for name, symbols in wanted.items():
        if cells := tuple(cell for cell in census.cells_of(symbols) if not reached[cell]):
            verb = "is" if len(cells) == 1 else "are"
            yield Finding("warning", f"{_counted(len(cells), name)} {verb} out of reach", cells)


def _too_few_blocks(census: BoardContents) -> Iterator[Finding]:
    """Any few sorts of goal need at least as many things that one of them takes."""
    rules = census.level.rules
    goals: dict[Selector, set[str]] = {}
    for symbol, things in census.things.items():
        for thing in things:
            if thing.is_only("Goal", "Plate", "Carries", "Admits"):
                goals.setdefault(thing.parts["Goal"]["takes"], set()).add(symbol)
    sorts = list(filter(_is_steady, goals)) if "goals" in rules.win else []
    sizes = range(1, len(sorts) + 1) if len(sorts) <= _MOST_SELECTORS_COMBINED else (1, len(sorts))
    for group in (group for size in sizes for group in combinations(sorts, size)):
        takes = {name for selector in group for name in selector}
        if rules.player_covers_goals and "Block" in takes:
            takes.add("Player")
        fits = partial(Thing.may_be, test=partial(selects, takes))
        symbols = {symbol for selector in group for symbol in goals[selector]}
        needed, blocks = sum(census.counts[symbol] for symbol in symbols), census.count(fits)
        if blocks < needed and not any(map(fits, census.arrivals)):
            colour = "".join(f"{name} " for name in takes if len(takes) == 1 and name.islower())
            text = f"Too few {colour}blocks: {blocks} for {_counted(needed, 'goal')}"
            yield Finding("warning", text)
            return


def _nothing_to_win(census: BoardContents) -> Iterator[Finding]:
    win = census.level.rules.win
    possible = {name for thing in census.everything for name in thing.possible}
    if not win:
        yield Finding("warning", "Nothing wins this level: add goals or pellets")
    for condition in win:
        if _CONDITIONS[condition] not in possible:
            yield Finding("warning", f"To win takes {condition}, but the level has none")


def _loose_ends(census: BoardContents) -> Iterator[Finding]:
    for component, partner, least, text in (
        ("Portal", "Portal", 2, "A portal has no partner on channel {!r}"),
        ("Gate", "Plate", 1, "No plate works the gates of channel {!r}: they stay open"),
    ):
        for channel in sorted(
            {c for thing in census.everything for c in thing.channels(component)}
        ):
            if census.count(partial(_is_on, partner, channel)) < least:
                cells = census.cells_of(census.symbols(partial(_is_on, component, channel)))
                yield Finding("warning", text.format(channel), tuple(cells))


def _is_on(component: str, channel: str, thing: Thing) -> bool:
    return channel in thing.channels(component)


def _is_steady(selector: Selector) -> bool:
    return all(name in _STEADY or not name[:1].isupper() for name in selector)


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
