"""The tick loop."""

import weakref
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

import esper

from components.values import Direction
from resources.errors import RunawayError, raise_blamed
from resources.events import Refusal
from resources.journal import Journal
from resources.state import Freeze, Switches, Tally
from resources.world import World
from systems.engine.pipeline import Pipeline
from systems.engine.scheduler import Scheduler


class Mark(NamedTuple):
    """A moment that `rewind` can return to."""

    tick: int
    length: int  # Of the journal.


class Simulation:
    """A world with its systems, stepped forward a tick at a time. It keeps no long history."""

    def __init__(self, world: World, disabled: Iterable[str] = (), score: int = 0) -> None:
        self.world = world
        self.pipeline = Pipeline(world)
        self.journal = world.journal
        self.tick_start = 0  # Where the changes of the last `step` begin in the journal.
        self._tally, self._freeze = world.tally, world.resource(Freeze)
        world.set(None, Tally, lives=world.rules.lives, score=score)
        world.set(None, Switches, off=frozenset(disabled))
        with world:
            try:
                self.scheduler = Scheduler(world, self.pipeline)
                weakref.finalize(self, self.scheduler.stop).atexit = False
                self.scheduler.start()
            except Exception as error:
                raise_blamed(error, world.catalogue.mod_files)
        self.journal.cut()
        world.events.clear()

    def step(
        self, pressed: Direction | None, held: Direction | None = None, action: str = ""
    ) -> bool:
        """Run one tick. In turns, `pressed` is the move, or None to wait. `action` is a letter.

        Returns False, having changed nothing, if the move is refused or the game is over.
        A tick that raises is undone too.
        """
        world = self.world
        if esper.current_world != world.context_name:
            with world:
                return self.step(pressed, held, action)
        if self._tally.status != "playing":
            return False
        tick = world.tick
        length = self.tick_start = self.journal.end()
        try:
            self._begin(tick + 1, pressed, held, action)
            processes, slot = self.scheduler.processes, -1
            for slot, world.author, process in processes:  # noqa: B007 (it is read below)
                if world.halted:
                    break
                process()
            if not processes:  # A system woke or fell asleep.
                for world.author, process in self.scheduler.after(slot):
                    if world.halted:
                        break
                    process()
        except BaseException as error:
            self._fail(error, Mark(tick, length))
        world.author = ""
        if world.refusal is not None and world.turns:
            self.rewind(Mark(tick, length))
            return False
        return True

    def step_by_system(
        self, pressed: Direction | None, held: Direction | None, action: str
    ) -> Iterator[str]:
        """As `step`, but pausing before each system with its name. The caller undoes a refusal."""
        world, mark = self.world, self.mark()
        with world:
            self._begin(mark.tick + 1, pressed, held, action)
        for name, process in self.scheduler.after(-1):
            if world.halted:
                break
            yield name
            world.author = name
            with world:
                try:
                    process()
                except BaseException as error:
                    self._fail(error, mark)
            world.author = ""

    def mark(self) -> Mark:
        return Mark(self.world.tick, self.journal.end())

    def rewind(self, mark: Mark) -> Journal:
        """Go back to a mark, and return the changes that were taken back."""
        world, undone = self.world, self.journal.cut(mark.length)
        world.undo(undone)
        world.set_tick(mark.tick)
        world.events.clear()
        self.pipeline.committed.clear()
        return undone

    def replay(self, changes: Journal, tick: int) -> None:
        """Make changes that `rewind` returned again, without running any system."""
        self.world.redo(changes)
        self.journal.extend(changes)
        self.world.set_tick(tick)

    def resume(self, journal: Journal, tick: int) -> None:
        """Carry on another game, whose position the world has been put into."""
        self.journal = journal
        self.world.use_journal(journal)
        self.world.set_tick(tick)

    @contextmanager
    def looking_ahead(self) -> Iterator[None]:
        """Take back whatever is played inside, and keep the last real tick's input and output."""
        world, pipeline, mark = self.world, self.pipeline, self.mark()
        before = (world.refusal, world.pressed, world.held, world.action, world.halted)
        output = (list(world.events), list(pipeline.committed))
        with world:
            try:
                yield
            finally:
                self.rewind(mark)
                world.refusal, world.pressed, world.held, world.action, world.halted = before
                world.events[:], pipeline.committed[:] = output

    def _begin(
        self, tick: int, pressed: Direction | None, held: Direction | None, action: str
    ) -> None:
        world, pipeline = self.world, self.pipeline
        world.set_tick(tick)
        world.halted = frozen = tick <= self._freeze.thaw
        world.pressed, world.held, world.refusal = pressed, held, None
        world.action = world.catalogue.actions[action].name if action else None
        if world.events or pipeline.committed or pipeline.intents:
            world.events.clear()
            pipeline.committed.clear()
            pipeline.intents.clear()
        if world.turns:
            world.author = "input"
            world.write(None, self._tally, "moves", tick)
            world.author = ""
        elif frozen and pressed:
            world.emit("pressed_in_freeze")

    def _fail(self, error: BaseException, mark: Mark) -> None:
        """Take the tick back and raise. Effects that never end only refuse a turn."""
        world, suspects = self.world, ""
        if isinstance(error, RunawayError) and world.turns:
            way = world.pressed or "down"
            world.refusal = Refusal("triggers", str(error), error.cell, (), way)
            world.halted = True
            return
        if mod_files := world.catalogue.mod_files:
            # A mod can also leave the world in a state that trips a built-in system later.
            names = ", ".join(map(repr, mod_files.values()))
            suspects = f"perhaps through the mod {names}, the system {world.author!r}"
        world.author = ""
        self.rewind(mark)
        raise_blamed(error, mod_files, suspects)
