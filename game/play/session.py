"""One game in progress, with its controls and its history. `Game` is its public face."""

import weakref
from collections.abc import Iterable, Iterator
from copy import copy
from typing import NamedTuple

from components.values import BY_LETTER, Direction
from game.formats.moves import ACTION_LETTERS
from game.levels.level import Level
from game.play.feed import Changes, Feed
from game.play.history import CODES, CONTROLS, Controls, History, Runner
from game.play.interventions import Intervention, Toggle, check_system
from resources.journal import Journal
from systems.engine.simulation import Mark, Simulation

MOVE_CODES = {letter: CODES[BY_LETTER.get(letter), None, ""] for letter in "lurdw"}
MOVE_CODES |= {letter: CODES[None, None, letter] for letter in ACTION_LETTERS}
MOVE_CONTROLS = {letter: CONTROLS[code] for letter, code in MOVE_CODES.items()}


class _PartTick(NamedTuple):
    """A tick that is being run a system at a time."""

    code: int
    mark: Mark
    systems: Iterator[str]
    is_redo: bool


class Session:
    """A level being played: its simulation, controls and history, and the feeds that follow it."""

    def __init__(
        self, level: Level, seed: int | None = None, disabled: Iterable[str] = (), score: int = 0
    ) -> None:
        self.level = level
        self.seed = (level.rules.seed or 0) if seed is None else seed
        self.disabled = tuple(disabled)
        self.first_score = score
        for name in self.disabled:
            check_system(level.catalogue, name)
        self.world = level.build_world(self.seed)
        self.simulation = Simulation(self.world, self.disabled, score)
        self.pipeline = self.simulation.pipeline
        self.history = History(self.simulation)
        self.runner: Runner = self.simulation  # For ticks that are played or redone, not sought.
        self.assisted = bool(self.disabled)  # By a switch, an edit or slowed time: no records.
        self.rewound = False
        self.hinted = False  # The player was shown the way: no star and no best.
        self.failed_input: int | None = None  # The code of a tick that raised.
        self.next_system: str | None = None  # Set only part of the way through a tick.
        self.systems_run = 0  # In that tick.
        self.held: Direction | None = None
        self.pressed: Direction | None = None
        self.action = ""  # The letter of one that the next real-time tick will take.
        self._part: _PartTick | None = None
        self._preview: Mark | None = None  # Where the changes that are only on show begin.
        self._feeds: list[weakref.ref[Feed]] = []

    @property
    def length(self) -> int:
        """The last tick that `seek` can reach."""
        return len(self.history.inputs)

    @property
    def controls(self) -> Controls:
        """What the next real-time tick will be given."""
        return (None, self.held, self.action) if self.action else (self.pressed, self.held, "")

    @property
    def unfinished(self) -> Mark | None:
        """The start of a tick that is being run a system at a time."""
        return self._part.mark if self._part else None

    def fork(self) -> "Session":
        """Other controls and another history, of the same world. See `branches.py`."""
        twin = copy(self)
        twin.history, twin._feeds, twin.runner = self.history.copy(), [], self.simulation
        return twin

    def watch(self) -> Feed:
        feed = Feed()
        self._feeds = [*(ref for ref in self._feeds if ref()), weakref.ref(feed)]
        return feed

    def move(self, letter: str) -> bool:
        """Take a turn: one of `l u r d w`, or an action's. Returns whether it was accepted."""
        return self.play(MOVE_CODES[letter])

    def steer(self, direction: Direction | None, press: bool = True) -> None:
        """Hold a direction, or let go. Falling back to a key that is still held is no press."""
        if press and direction is not None and direction != self.held:
            self.pressed = direction
        self.held = direction

    def tick(self) -> bool:
        """Advance real time. Returns False once the game is over."""
        return self.play(self._take_controls())

    def run(self, ticks: int) -> None:
        """Advance real time by several ticks, with the same key held, or until the game is over."""
        with self.world:
            while ticks and (self.pressed or self.action):
                ticks = ticks - 1 if self.tick() else 0
            code = CODES[None, self.held, ""]
            for _ in range(ticks):
                if not self.play(code):
                    break

    def play(self, code: int) -> bool:
        """Run a new tick with the controls that this code of `CONTROLS` stands for."""
        if self._part is not None:
            self.finish_tick()
        pressed, held, action = CONTROLS[code]
        self.failed_input = code
        accepted = self.runner.step(pressed, held, action)
        self.failed_input, start = None, self.simulation.tick_start
        if self._feeds:
            self._publish_tick(self.simulation.journal.entities(start), accepted)
        if accepted:
            self.history.record(code, start)
        elif self.world.tally.status == "playing":
            self.history.note_refused(code)
        return accepted

    def advance(self) -> bool:
        """Redo one tick as if it were new, with its events. Returns False at the end."""
        self._abandon_tick()
        if self.world.tick == self.length:
            return False
        touched = self.history.redo(self.runner)
        self._resume_controls()
        self._publish_tick(touched, True)
        return True

    def seek(self, tick: int) -> None:
        """Undo or redo to a tick, as far as history goes. Switches and held keys go back too."""
        self._abandon_tick()
        tick = max(0, min(tick, self.length))
        if tick == self.world.tick:
            self.world.refusal = None if self.world.turns else self.world.refusal
            return
        self.rewound |= tick < self.world.tick
        if self.world.turns or tick == 0:
            touched = self.history.seek(tick)
            self.world.refusal = None
        else:
            # A real-time refusal is not journalled, so run the tick that found it.
            touched = self.history.seek(tick - 1) | self.history.seek(tick)
        self._resume_controls()
        self._publish(touched, jumped=True)

    def set_system(self, name: str, on: bool) -> None:
        check_system(self.world.catalogue, name)
        if on != self.world.is_on(name):
            self.intervene(Toggle(name, on))

    def intervene(self, intervention: Intervention) -> None:
        """Make a toggle or an edit. Like a new move, it drops what was undone."""
        self.finish_tick()
        start = len(self.simulation.journal)
        self.history.intervene(intervention)
        self.assisted = True
        self._publish(self.simulation.journal.entities(start), jumped=True)

    def next_input(self, letter: str = "w", redo: bool = False) -> int | None:
        """Take the code that a tick begun now would play, or None if there can be no tick.

        In turns a new tick plays `letter`. With `redo` it is the undone tick.
        """
        world = self.world
        if world.tally.status != "playing" or (redo and world.tick == self.length):
            return None
        code = MOVE_CODES[letter] if world.turns else self._take_controls()
        return self.history.inputs[world.tick] if redo else code

    def begin_tick(self, code: int, redo: bool = False) -> None:
        """Stop before a tick's first system. With `redo`, history stays."""
        self._abandon_tick()
        systems = self.simulation.step_by_system(*CONTROLS[code])
        self._part = _PartTick(code, self.simulation.mark(), systems, redo)
        self.next_system, self.systems_run = next(systems, None), 0

    def preview(self, changes: Journal) -> None:
        """Show some of the changes that the next system will make, until the game moves on."""
        self._end_preview()
        self._preview = self.simulation.mark()
        self.simulation.replay(changes, self.world.tick)
        self._publish(changes.entities(), jumped=bool(changes))

    def step_system(self, letter: str = "w", redo: bool = False) -> str | None:
        """Run the next system alone, and return its name. A new tick is as for `next_input`."""
        world = self.world
        if self._part is None and (code := self.next_input(letter, redo)) is not None:
            self.begin_tick(code, redo)
        if self._part is None:
            return None
        self._end_preview()
        part, running = self._part, self.next_system
        self.systems_run += 1
        seen = len(world.journal), len(world.events), len(self.pipeline.committed)
        try:
            self.next_system = next(part.systems, None)
        except BaseException:
            self._part = self.next_system = None
            self.failed_input = part.code
            self._publish(world.cells, jumped=True)
            raise
        for changes in self._publish(world.journal.entities(seen[0])):
            changes.events += world.events[seen[1] :]
            changes.moves += self.pipeline.committed[seen[2] :]
        if self.next_system is None:
            if world.turns and world.refusal is not None:
                self._abandon_tick()
                self._publish_tick([], False)
                self.history.note_refused(part.code)
            elif part.is_redo:
                self._part = None
                self._publish(self.history.redone(part.mark.length))
                self._resume_controls()
            else:
                self._part = self.failed_input = None
                self.history.record(part.code, part.mark.length)
        return running

    def finish_tick(self) -> None:
        while self._part is not None:
            self.step_system()

    def _take_controls(self) -> int:
        if action := self.action:
            self.action = ""
            return CODES[None, self.held, action]
        pressed, self.pressed = self.pressed, None
        return CODES[pressed, self.held, ""]

    def _end_preview(self) -> None:
        if self._preview is not None:
            shown, self._preview = self.simulation.journal.cut(self._preview.length), None
            self.world.undo(shown)
            self.world.set_tick(self.world.tick)  # It may have frozen play.
            self._publish(shown.entities(), jumped=bool(shown))

    def _abandon_tick(self) -> None:
        if self._part is not None:
            undone = self.simulation.rewind(self._part.mark)
            self._part = self.next_system = self._preview = None
            self._publish(undone.entities(), jumped=True)

    def _resume_controls(self) -> None:
        tick = self.world.tick
        self.held = CONTROLS[self.history.inputs[tick - 1]][1] if tick else None
        self.pressed = self.failed_input = None
        self.action = ""

    def _publish_tick(self, touched: Iterable[int], accepted: bool) -> None:
        world = self.world
        for changes in self._publish(touched):
            if accepted:
                changes.events += world.events
                changes.moves += self.pipeline.committed
            if world.refusal is not None and world.tally.status == "playing":
                changes.refusals.append(world.refusal)

    def _publish(self, touched: Iterable[int], jumped: bool = False) -> list[Changes]:
        readers = [feed.pending for ref in self._feeds if (feed := ref())]
        for changes in readers:
            changes.entities.update(touched)
            changes.jumped |= jumped
        return readers
