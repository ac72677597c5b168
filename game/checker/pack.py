"""Check a pack: its mods' source, each level as the editor does, and games played on each."""

from collections.abc import Iterator, Sequence

from components import Sends
from game.art.appearance import kind_appearance
from game.art.pictures import problem_with
from game.art.sheet import load_sheet
from game.checker import games
from game.checker.finding import Finding, located
from game.checker.slips import HOOKS
from game.checker.source import ModSource
from game.checker.watcher import Watcher
from game.editor.checks import findings as editor_findings
from game.editor.level_kinds import without_line
from game.levels.level import Level
from game.levels.lint import parts_of, warnings
from game.play.recording import stored_wins
from game.play.session import Session
from resources.errors import LevelError

MOST_COMPONENTS = 20_000  # A larger level is not played: each look at it would take too long.


def check_pack(levels: Sequence[Level], seeds: range) -> list[Finding]:
    """The findings for levels of one file, by file and line, with the notes last."""
    pack = levels[0].loaded_pack
    source, watcher = ModSource(pack.catalogue(), pack.mod_globals), Watcher(pack.mod_globals)
    found = list(source.findings())
    emitted = source.emitted()
    for level in levels:
        found += _static_findings(level, emitted)
        found += _game_findings(level, seeds, watcher) if level.error is None else ()
    kinds = (kind for level in levels for kind in level.scope.kinds.values())
    sent = {part.name for kind in kinds for part in parts_of(kind) if isinstance(part, Sends)}
    found += source.unraised_events(sent | watcher.raised | (emitted or set()), emitted is not None)
    found += watcher.found.values()
    for file, node, cls in source.classes():
        has_hooks = not HOOKS.keys().isdisjoint(vars(cls).keys() - {"setup"})
        if has_hooks and cls in pack.catalogue().systems.values() and cls not in watcher.ran:
            text = f"{node.name} never ran in these games, so only its source was checked"
            found.append(Finding(file.path, node.lineno, text, is_note=True))
    first = {_gist(each): each for each in reversed(found)}
    return sorted(first.values(), key=lambda each: (each.is_note, each.file, each.line or 0))


def _gist(finding: Finding) -> object:
    """A mod's fault comes up in game after game, and a note about a mod on level after level."""
    if finding.is_note and finding.text.endswith("adds rules"):
        return "adds rules"
    return finding.file, finding.line, finding.text.partition(", with --seed")[0]


def _is_composed(level: Level) -> bool:
    return bool(level.loaded_pack.mods or level.pack.kinds or level.draft.kinds)


def _in_level(level: Level, text: str = "", cell: int | None = None) -> Finding:
    """A finding at the level's first row, or at a cell's."""
    y, x = divmod(cell or 0, max(1, level.width))
    where = "" if cell is None else f" (at {x}, {y})"
    line = level.draft.line + y if level.draft.line else None
    return Finding(level.source.name, line, f"level {level.number}: {text}{where}")


def _static_findings(level: Level, emitted: set[str] | None) -> Iterator[Finding]:
    if level.error is not None:
        yield located(level.error, _in_level(level))
        return
    # Those about kinds have lines of their own, which the editor leaves out.
    of_kinds = warnings(level, emitted)
    yield from (located(each, _in_level(level)) for each in of_kinds)
    for severity, text, cells in editor_findings(level):
        if not any(each.endswith(without_line(text)) for each in of_kinds):
            yield _in_level(level, text, *cells[:1])._replace(is_note=severity == "note")
    for name in level.counts if _is_composed(level) else ():
        if problem := problem_with(load_sheet(), kind_appearance(level.scope.kinds[name])):
            yield _at_kind(level, name, problem)


def _at_kind(level: Level, name: str, text: str) -> Finding:
    pack = level.loaded_pack
    sources = [each.source for each in pack.mod_kinds if each.name == name]
    sources += [pack.source] * (name in level.pack.kinds)
    sources += [level.source] * (name in level.draft.kinds or not sources)
    return located(str(sources[-1].error(f"kind.{name}.Look", text)), _in_level(level))


def _game_findings(level: Level, seeds: range, watcher: Watcher) -> Iterator[Finding]:
    if level.size > MOST_COMPONENTS:
        text = f"not played, as it has over {MOST_COMPONENTS:,} components"
        yield _in_level(level, text)._replace(is_note=True)
        return
    try:
        wins = stored_wins(level)[:1]
    except LevelError:
        wins = []  # The editor's findings have it.
    for seed, win in [*((w.seed, w) for w in wins), *((seed, None) for seed in seeds)]:
        session = None
        try:
            session = Session(level, seed)
            codes = win.codes(level) if win else games.random_codes(session, seed or 0)
            prints, runaway = games.play(session, codes, watcher)
            # A line that has been named already is the likely cause, and the better message.
            if fault := runaway or (not watcher.found and games.fault_in_history(session, prints)):
                yield _in_level(level, fault)
                return
        except LevelError as error:
            if not win:
                moves = f", {games.input_of(session)} on level {level.number}" if session else ""
                yield located(f"{error}{moves}", _in_level(level))
                return
        if not (_is_composed(level) or win):
            return  # One game is enough for the built-in rules.
