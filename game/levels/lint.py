"""Warnings about levels that load: a doubtful import, or a kind with a part that does nothing."""

from collections.abc import Iterable, Iterator, Mapping, Set
from typing import Any

from components import (
    Absorbs,
    Admits,
    Beams,
    Becomes,
    Counts,
    Effect,
    Gate,
    Gives,
    Pathfinds,
    Pushes,
    Sends,
    Solid,
    Spawns,
    Tags,
    Timer,
    Yields,
)
from components.triggers import NamesKind
from game.levels.level import Level
from resources.catalogue import BLOCK_MAKERS, FLOOR, WALL, Template
from resources.errors import unknown
from resources.events import BUILT_IN_EVENTS
from systems.helpers.conditions import terms_of
from systems.helpers.triggers import ignores_by

_CRATES = ("crate", "horizontal", "vertical")
_PLAIN_KINDS = {WALL, "player", "goal", *_CRATES}
_MOVERS = {*(each.__name__ for each in BLOCK_MAKERS), "Velocity", "Moves", "Joined", "Sliding"}
_FOOD = {"Pellet", "PowerPellet", "Fruit"}
_COUNTING = ("holding", "beside", "around", "lined_up")
_NO_OTHER = ("appeared", "timer", "always")


def warnings(level: Level, emitted: Set[str] | None = None) -> list[str]:
    """For an import's board, and for the kinds that can come into play, each with its place.

    `emitted` is every event that its Python mods raise, if that is known.
    """
    is_composed = level.pack.kinds or level.draft.kinds or level.loaded_pack.mods
    if level.error is not None:
        return []
    messages = [*level.draft.warnings, *_import_warnings(level)]
    if not (is_composed or "win" in level.draft.settings):
        return messages
    kinds = _in_play(level.scope.kinds, list(level.counts))
    if emitted is not None:
        emitted = {*emitted, *(action.name for action in level.catalogue.actions.values())}
    lint = _Lint(kinds, bool(level.catalogue.mod_files), emitted)
    found = [
        (f"kind.{kind.name}.{type(part).__name__}", kind.name, cause)
        for kind in kinds.values()
        for part in parts_of(kind)
        for cause in lint.faults(kind, part)
    ]
    found += [
        ("win", "", cause) for each in level.rules.win if " " in each for cause in lint.names(each)
    ]
    for key, name, cause in found:
        is_own = not name or name in level.draft.kinds
        messages.append(
            str((level.source if is_own else level.loaded_pack.source).error(key, cause))
        )
    return list(dict.fromkeys(messages))


def _import_warnings(level: Level) -> Iterator[str]:
    """Counts that suggest that a symbol does not mean what its author meant."""
    format, counts = level.pack.format, level.counts
    crates, goals = sum(counts.get(name, 0) for name in _CRATES), counts.get("goal", 0)
    is_plain = format != "native" and level.pace == "turns" and counts.keys() <= _PLAIN_KINDS
    if format == "olc" and not any("goal" in name for name in counts):
        cause = "it has no goal, read as olc, where `.` is floor"
    elif is_plain and crates != goals and not level.rules.player_covers_goals:
        cause = f"it has {crates} crate{'s' * (crates != 1)} for {goals} goal{'s' * (goals != 1)}"
        for symbol, thing in (("B", "a crate"), ("P", "the player")):
            if symbol in "".join(level.draft.rows) and "goal" in level.draft.legend[symbol]:
                cause += f"; in Sokoban {symbol!r} is {thing} on a goal"
    else:
        return
    yield str(level.map_error(0, f"{cause}. If a symbol means something else, use --legend"))


def kind_warnings(
    kind: Template, known: Mapping[str, Template], company: Iterable[str], has_code: bool
) -> list[tuple[str, str]]:
    """The component and the reason of each warning, for one kind in play with some others."""
    kinds = _in_play({**known, kind.name: kind}, [kind.name, *company])
    lint = _Lint(kinds, has_code)
    found = ((type(p).__name__, cause) for p in parts_of(kind) for cause in lint.faults(kind, p))
    return list(dict.fromkeys(found))


def parts_of(kind: Template) -> Iterator[Any]:
    """Its components, and each further effect."""
    for component, values in kind.components.items():
        if component.__module__.startswith("components."):  # A mod's means what it likes.
            yield component(**values)
            yield from values.get("also", ())


def _in_play(known: Mapping[str, Template], names: list[str]) -> dict[str, Template]:
    for name in names:
        named = {p.kind for p in parts_of(known[name]) if isinstance(p, NamesKind | Beams)}
        names += sorted(named - {FLOOR, *names})
    return {name: known[name] for name in names}


class _Lint:
    """Knows what the kinds in play have and do. A Python mod may have or do anything."""

    def __init__(
        self, kinds: Mapping[str, Template], has_code: bool, emitted: Set[str] | None = None
    ) -> None:
        self._kinds = kinds
        parts = [part for kind in kinds.values() for part in parts_of(kind)]
        self._has_code = has_code
        # What is lent, or kept through a change of kind, may make up for what a kind lacks.
        lent = [kinds[p.kind] for p in parts if isinstance(p, Gives) and p.kind != FLOOR]
        self._gifts = {kind.name for kind in lent}
        self._lent = {name for kind in lent for name in kind.parts}
        self._present = {name for kind in kinds.values() for name in kind.parts}
        self._signals = {*BUILT_IN_EVENTS, *(p.name for p in parts if isinstance(p, Sends))}
        self._signals.update(emitted or ())
        self._knows_signals = not has_code or emitted is not None
        self._names = {"score", "lives", *(p.counter for p in parts if isinstance(p, Counts))}
        self._names.update(tag for p in parts if isinstance(p, Tags) for tag in p.names)

    def faults(self, kind: Template, part: Any) -> Iterator[str]:
        if isinstance(part, Spawns | Gives | Beams) and part.kind == FLOOR:
            yield "does nothing without a `kind`"
        if isinstance(part, Timer) and not any(_is_on(each, "timer") for each in parts_of(kind)):
            yield from [] if self._may_have(kind) else ['no effect of this kind has when = "timer"']
        if kind.name == WALL and isinstance(part, Effect | Tags | Timer | Yields):
            yield "a map's walls are terrain, with no components: give this kind another name"
            return
        if isinstance(part, Pushes) and not self._may_have(kind, "Ghost", "Moves", "Player"):
            yield "only a Ghost, or a thing that Moves, can push"
        if isinstance(part, Pathfinds) and not self._may_have(kind, "Hunts", "Target", "Scatters"):
            yield "it has no target to find a path to: add Hunts"
        if isinstance(part, Gate | Yields):
            yield from self.names(part.only_if)
        if isinstance(part, Effect):
            if cause := self._never_fires(kind, part):
                yield f'when = "{part.when}" never fires: {cause}'
            yield from self._unused_fields(kind, part)

    def names(self, condition: str) -> Iterator[str]:
        for name, _, _ in () if self._has_code else terms_of(condition):
            if name in self._kinds and name not in self._names:
                tags = f'Tags = {{ names = ["{name}"] }}'
                yield f"{name!r} is a kind, which is not counted: give it {tags}"
            elif not name[:1].isupper() and name not in self._names:
                yield f"this is always 0 here: {unknown('counter or tag', name, self._names)}"

    def _may_have(self, kind: Template, *components: str) -> bool:
        is_open = self._has_code or kind.name in self._gifts
        return is_open or any(name in kind.parts or name in self._lent for name in components)

    def _never_fires(self, kind: Template, effect: Any) -> str | None:
        when, by = effect.when, set(effect.by)
        absorbs, admits = kind.get(Absorbs), kind.get(Admits)
        if when == "entered" and absorbs and (not by or by <= set(absorbs.takes)):
            return (
                'for what it takes, Absorbs removes both first. Use "gone", or Changes in its place'
            )
        if when in ("entered", "left") and _FOOD & kind.parts.keys() and by <= {"Player"}:
            return 'the player eats it first. Use "gone"'
        if when in ("entered", "left") and admits and by and by <= set(admits.never):
            return "its Admits lets none of those in"
        is_shut = kind.has(Solid) and not self._may_have(kind, Yields.__name__, "Gate", "Ghost")
        if when == "entered" and is_shut and "Phases" not in self._present:
            return 'nothing can enter a Solid. Use "bumped", or add Yields'
        if when == "bumped" and not self._may_have(kind, "Solid", "Admits", "Gate", "Velocity"):
            return 'it stops nothing. Use "entered", or add Solid'
        if when in ("moved", "spent", "stopped") and not self._may_have(kind, *_MOVERS):
            return "nothing moves it. Choose another `when`"
        for trigger, needed in (("timer", "Timer"), ("spent", "Countdown")):
            if when == trigger and not self._may_have(kind, needed):
                return f"it has no {needed}"
        if when == "signal" and not effect.signal:
            return "say which with `signal`"
        if when == "signal" and self._knows_signals and effect.signal not in self._signals:
            return f"nothing sends it: {unknown('signal', effect.signal, self._signals)}"
        if when == "beside" and effect.at_least > 4:
            return 'only four cells are beside it. Use "around"'
        if when == "lined_up" and not by and effect.at_least > 1:
            return "say with `by` what it lines up with"
        if when == "gone" and (isinstance(effect, Becomes) or getattr(effect, "to", "") == "self"):
            return "nothing is left to change. Use Spawns to leave something behind"
        return None

    def _unused_fields(self, kind: Template, effect: Any) -> Iterator[str]:
        when = f'when = "{effect.when}"'
        if effect.by and ignores_by(effect):
            yield f"`by` is ignored with {when}"
        if effect.signal and effect.when != "signal":
            advice = (
                "what it sends is `name`" if isinstance(effect, Sends) else 'write when = "signal"'
            )
            yield f"`signal` is ignored with {when}: {advice}"
        if effect.at_least > 1 and effect.when not in _COUNTING:
            yield f"`at_least` is ignored with {when}"
        if getattr(effect, "to", "") == "other" and effect.when in _NO_OTHER:
            yield f"with {when} there is no other: say whom it is for with `to`"
        is_in_own_cell = isinstance(effect, Spawns) and effect.at == "here" and effect.kind != FLOOR
        stays = kind.has(Solid) and effect.when != "gone" and not kind.has(Becomes)
        if is_in_own_cell and stays and {"Solid", "Ghost"} & self._kinds[effect.kind].parts.keys():
            yield "its own cell has no room: choose another with `at`"
        yield from self.names(effect.only_if)


def _is_on(part: object, when: str) -> bool:
    return isinstance(part, Effect) and part.when == when
