"""What is wrong with a level. Each finding is certain, but one with none may be unsolvable."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations
from typing import Literal, NamedTuple

from components import Gate, Ghost, Goal, Mimics, Plate, Player, Portal
from components.values import Selector
from game.editor.contents import BoardContents
from game.editor.level_kinds import without_line
from game.levels.level import Level
from game.levels.lint import warnings
from game.play.analysis import LABELS, MOVABLE, Analysis, forms_of
from game.play.verification import fault_of
from game.solver.deadlock.reachability import Reachability
from resources.catalogue import Template
from resources.errors import InputError
from systems.engine.system import System
from systems.helpers.goals import WIN_CONDITIONS, what_covers
from systems.helpers.selectors import kind_matches
from systems.schedule import BUILT_IN

_MOST_SELECTORS_COMBINED = 6
# What these name can only be gained through `Becomes`, as with tags.
_STEADY = frozenset(("Block", "Player", "Ghost", *MOVABLE))


class Finding(NamedTuple):
    """One problem with a level, and the cells that it concerns."""

    severity: Literal["error", "warning", "note"]
    text: str
    cells: tuple[int, ...] = ()


def findings(level: Level) -> list[Finding]:
    """The worst first."""
    board = BoardContents(level)
    if level.error is not None:
        return [_error(level, level.error, board)]
    found = [Finding("warning", without_line(each)) for each in warnings(level)]
    found += _stored_win(level)
    # No system is run, so that a mod's `setup` cannot hold the editor up; it counts as acting.
    analysis, systems = Analysis(board.sparse_world()), level.catalogue.systems
    mods = (name for name in analysis.unknown if systems[name] not in BUILT_IN)
    sets_up = (name for name in mods if systems[name].setup is not System.setup)
    if names := ", ".join(dict.fromkeys((*analysis.unmodelled, *sets_up))):
        return [*found, Finding("note", f"Reach and blocks go unchecked: {names} adds rules")]
    checks = (_out_of_reach, _too_few_blocks, _nothing_to_win, _loose_ends)
    return [finding for check in checks for finding in check(board, analysis)] + found


def _error(level: Level, error: str, board: BoardContents) -> Finding:
    if level.draft.error is not None:
        return Finding("error", error)
    if strays := sorted(board.counts.keys() - level.scope.symbols.keys() - {"\0"}):
        text = f"Unknown symbol {', '.join(map(repr, strays[:8]))}: paint over it"
        return Finding("error", text, board.cells_of(strays))
    players = board.count(_is_the_player)
    cells = board.cells_of(board.symbols(_is_the_player))
    if players > 1:
        return Finding("error", f"There are {players} players: erase all but one", cells)
    return Finding("error", error if players else "There is no player: paint one")


def _is_the_player(kind: Template) -> bool:
    return kind.has(Player) and Mimics not in kind.components


def _stored_win(level: Level) -> Iterator[Finding]:
    try:
        fault = fault_of(level)
    except InputError as error:
        fault = without_line(str(error))
    if fault:
        stored = "solution" if level.pace == "turns" else "recording"
        yield Finding("warning", f"The stored {stored} no longer holds: {fault}")


def _out_of_reach(board: BoardContents, analysis: Analysis) -> Iterator[Finding]:
    ghosts = [kind for kind in board.kinds if _may_match(board, (Ghost.__name__,), kind)]
    roamers = ghosts + analysis.spawned

    def is_bare_goal(stack: tuple[Template, ...]) -> bool:
        goal = stack[0].get(Goal) if len(stack) == 1 and _is_only(stack[0], "Goal") else None
        if goal is None or not _is_steady(goal.takes):
            return False
        return not any(_may_match(board, goal.takes, kind) for kind in roamers)

    wanted = {
        "pellet": board.symbols(lambda kind: _is_only(kind, "Pellet")),
        "power pellet": board.symbols(lambda kind: _is_only(kind, "PowerPellet")),
        "goal": {symbol for symbol, stack in board.stacks.items() if is_bare_goal(stack)},
    }
    if not any(wanted.values()):
        return
    reached = Reachability(analysis).coarse()
    for name, symbols in wanted.items():
        if cells := tuple(cell for cell in board.cells_of(symbols) if cell not in reached):
            verb = "is" if len(cells) == 1 else "are"
            yield Finding("warning", f"{_counted(len(cells), name)} {verb} out of reach", cells)


def _too_few_blocks(board: BoardContents, analysis: Analysis) -> Iterator[Finding]:
    """Any few sorts of goal need at least as many things that one of them takes."""
    rules = board.level.rules
    goals: dict[Selector, set[str]] = {}
    for symbol, stack in board.stacks.items():
        for kind in stack:
            if (goal := kind.get(Goal)) and _is_only(kind, "Goal", "Plate", "Carries", "Admits"):
                goals.setdefault(what_covers(rules, goal), set()).add(symbol)
    sorts = list(filter(_is_steady, goals)) if "goals" in rules.win else []
    sizes = range(1, len(sorts) + 1) if len(sorts) <= _MOST_SELECTORS_COMBINED else (1, len(sorts))
    for group in (group for size in sizes for group in combinations(sorts, size)):
        takes = tuple({name for selector in group for name in selector})
        fits = partial(_may_match, board, takes)
        symbols = {symbol for selector in group for symbol in goals[selector]}
        needed, blocks = sum(board.counts[symbol] for symbol in symbols), board.count(fits)
        if blocks < needed and not any(map(fits, analysis.spawned)):
            colour = "".join(f"{name} " for name in takes if len(takes) == 1 and name.islower())
            text = f"Too few {colour}blocks: {blocks} for {_counted(needed, 'goal')}"
            yield Finding("warning", text)
            return


def _nothing_to_win(board: BoardContents, analysis: Analysis) -> Iterator[Finding]:
    win = board.level.rules.win
    if not win:
        yield Finding("warning", "Nothing wins this level: add goals or pellets")
    for condition in win:
        if not analysis.may_exist([WIN_CONDITIONS[condition]]):
            yield Finding("warning", f"To win takes {condition}, but the level has none")


def _loose_ends(board: BoardContents, _: Analysis) -> Iterator[Finding]:
    def channels(component: type, kind: Template) -> set[str]:
        forms = forms_of([kind], board.level.scope.kinds)
        return {form.parts[component.__name__].channel for form in forms if form.has(component)}

    def is_on(component: type, channel: str, kind: Template) -> bool:
        return channel in channels(component, kind)

    for component, partner, least, text in (
        (Portal, Portal, 2, "A portal has no partner on channel {!r}"),
        (Gate, Plate, 1, "No plate works the gates of channel {!r}: they stay open"),
    ):
        for channel in sorted({each for kind in board.kinds for each in channels(component, kind)}):
            if board.count(partial(is_on, partner, channel)) < least:
                cells = board.cells_of(board.symbols(partial(is_on, component, channel)))
                yield Finding("warning", text.format(channel), cells)


def _is_only(kind: Template, *components: str) -> bool:
    """Whether it has the first of these components, and none but these that a rule reads."""
    return components[0] in kind.parts and kind.parts.keys() - LABELS <= set(components)


def _may_match(board: BoardContents, selector: Selector, kind: Template) -> bool:
    return any(kind_matches(form, selector) for form in forms_of([kind], board.level.scope.kinds))


def _is_steady(selector: Selector) -> bool:
    return all(name in _STEADY or not name[:1].isupper() for name in selector)


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
