"""A game as data: what went in, and how it ended."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass
from itertools import islice
from typing import Annotated, Any

from msgspec import Meta

from game.formats.moves import MAX_MOVES, compress_moves, expand_moves
from game.levels.fields import FieldError, checked
from game.levels.level import Level
from game.play.interventions import Delete, Edit, Intervention, Spawn, Toggle
from game.play.session import MOVE_CODES, Session
from game.play.steering import steering_codes, steering_script
from resources.catalogue import values_of
from resources.errors import InputError, LevelError
from resources.rules import RULES_VERSION, Natural
from resources.state import Tally

_LETTERS = {code: letter for letter, code in MOVE_CODES.items()}
Ticks = Annotated[int, Meta(ge=0, le=MAX_MOVES)]


@dataclass(frozen=True)
class Ending:
    """How a recorded game stood after its last tick."""

    status: str
    tick: Ticks
    score: int
    lives: int

    def __str__(self) -> str:
        return f"{self.status} at tick {self.tick} with score {self.score} and lives {self.lives}"


@dataclass(frozen=True)
class Stamped:
    """The fields of one toggle, edit, spawn or deletion, made once `tick` ticks had run."""

    tick: Natural
    system: str | None = None
    on: bool | None = None
    entity: int | None = None
    component: str | None = None
    values: dict[str, Any] | None = None
    spawn: str | None = None
    x: int | None = None
    y: int | None = None
    delete: int | None = None

    def intervention(self) -> Intervention:
        if self.system is not None:
            return Toggle(self.system, bool(self.on))
        if self.spawn is not None:
            x, y = (-1 if each is None else each for each in (self.x, self.y))
            return Spawn(self.spawn, x, y)
        if self.delete is not None:
            return Delete(self.delete)
        return Edit(self.entity or 0, self.component or "", self.values)


@dataclass(frozen=True)
class Recording:
    """The `[recording]` table of a saved game, or the `recording` of a real-time level."""

    rules: int = RULES_VERSION
    seed: int | None = None
    score: Natural = 0  # Carried in from earlier mazes.
    disabled: tuple[str, ...] = ()
    moves: str = ""
    steer: str = ""
    ticks: Ticks = 0  # Of input. After a crash this is one more than were completed.
    changes: tuple[Stamped, ...] = ()
    ending: Ending | None = None

    def table(self) -> dict[str, Any]:
        """Without what is at its default. The ending comes last, so a cut-off file lacks it."""
        table = {key: value for key, value in asdict(self).items() if value or key == "seed"}
        if self.changes:
            table["changes"] = [
                {key: value for key, value in change.items() if value is not None}
                for change in table["changes"]
            ]
        return table

    def replay(self, level: Level, lenient: bool = False) -> Session:
        """A game at the recording's end, or as near as this level and these rules allow.

        If `lenient`, as for a level that has been edited since, changes that no longer fit are
        skipped, and so are moves that are now refused.
        """
        disabled = [
            name for name in self.disabled if not lenient or name in level.catalogue.systems
        ]
        session = Session(level, self.seed, disabled, self.score)
        changes = self.interventions()
        _intervene(session, changes.get(0, ()), lenient)
        for tick, code in enumerate(self.completed_codes(level), 1):
            if not session.play(code) and not (lenient and session.world.tally.status == "playing"):
                break
            _intervene(session, changes.get(tick, ()), lenient)
        session.steer(session.world.held, press=False)
        return session

    def cued(self, level: Level) -> Session:
        """A game at the start, with the input as a future still to be played. Not for `changes`."""
        session = Session(level, self.seed, self.disabled, self.score)
        session.history.cue(self.completed_codes(level))
        return session

    def interventions(self) -> dict[int, list[Intervention]]:
        """The toggles and edits, by the tick that they follow."""
        by_tick: dict[int, list[Intervention]] = {}
        for change in self.changes:
            by_tick.setdefault(change.tick, []).append(change.intervention())
        return by_tick

    def completed_codes(self, level: Level) -> Iterator[int]:
        """The input, without that of a tick that raised."""
        return islice(self.codes(level), self.ending.tick if self.ending else None)

    def codes(self, level: Level) -> Iterator[int]:
        if level.pace == "turns":
            return map(MOVE_CODES.__getitem__, expand_moves(self.moves, level.catalogue.actions))
        return steering_codes(self.steer, self.ticks, level.catalogue.actions)

    def discrepancy(self, session: Session) -> str | None:
        """How a replay's ending differs from the recorded one, if it does."""
        if self.ending in (None, ending := ending_of(session)):
            return None
        note = f"; it was made under rules {self.rules}" if self.rules != RULES_VERSION else ""
        return f"the recording ended {self.ending}, but its replay ends {ending}{note}"


def ending_of(session: Session) -> Ending:
    """How the game stood after its last whole tick."""
    world = session.world
    tick, length = session.unfinished or session.simulation.mark()
    tally = values_of(world.tally)
    for _, change in world.journal.since(length).newest_first(None):
        if change.component is Tally and change.field:
            tally[change.field] = change.before
    return Ending(tally["status"], tick, tally["score"], tally["lives"])


def record(session: Session) -> Recording:
    """The game up to its last whole tick, with the input of a tick that raised."""
    ending = ending_of(session)
    codes = bytes(session.history.inputs[: ending.tick])
    if session.failed_input is not None:
        codes += bytes([session.failed_input])
    return _recording(session, codes, ending.tick, ending)


def record_timeline(session: Session) -> Recording:
    """All of the game's input, including what has been undone. It has no ending."""
    return _recording(session, bytes(session.history.inputs), session.length, None)


def _recording(session: Session, codes: bytes, tick: int, ending: Ending | None) -> Recording:
    turns = session.world.turns
    letters = (_LETTERS[code] for code in codes if turns)
    return Recording(
        seed=session.seed,
        score=session.first_score,
        disabled=session.disabled,
        moves=compress_moves("".join(letters)),
        steer="" if turns else steering_script(codes),
        ticks=len(codes),
        changes=tuple(
            Stamped(when, **asdict(intervention))
            for when, interventions in sorted(session.history.interventions.items())
            for intervention in interventions
            if when <= tick
        ),
        ending=ending,
    )


def saved_game(level: Level) -> Recording | None:
    """The game in the file that this level came from, if that file is a recording."""
    if level.pack.recording is None:
        return None
    recording = _parse(level, level.pack.recording)
    if recording.ending is None:
        raise level.loaded_pack.source.error(
            "recording", "the recording is cut off: it has no ending"
        )
    return recording


def stored_wins(level: Level) -> list[Recording]:
    """The solutions, or the real-time recording, that a level carries."""
    if level.pace == "turns":
        return [Recording(moves=moves) for moves in level.draft.solutions]
    return [] if level.draft.recording is None else [_parse(level, level.draft.recording)]


def _parse(level: Level, table: Mapping[str, Any]) -> Recording:
    source = level.source if table is level.draft.recording else level.loaded_pack.source
    try:
        recording = Recording(**checked(Recording, table))
        recording.codes(level)
    except FieldError as error:
        raise source.error(f"recording.{error.key}", error.cause) from None
    except InputError as error:
        raise source.error("recording", str(error)) from None
    return recording


def _intervene(session: Session, interventions: Iterable[Intervention], lenient: bool) -> None:
    for intervention in interventions:
        try:
            session.intervene(intervention)
        except InputError as error:
            if not lenient:
                raise misfit(session.level, session.world.tick, error) from None


def misfit(level: Level, tick: int, error: InputError) -> LevelError:
    """The error for a recorded toggle or edit that the game does not allow."""
    return LevelError(f"{level.source.name}: the change at tick {tick} cannot be made: {error}")
