"""A world with its systems, stepping forward a tick at a time. It keeps no long history."""

import traceback
import weakref
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple, NoReturn

from components.values import Direction
from resources.errors import ModError
from resources.journal import Journal
from resources.rules import SUBTICKS
from resources.state import Switches, Tally
from resources.world import World
from systems.engine.pipeline import Pipeline
from systems.schedule import Schedule


class Mark(NamedTuple):
    """A moment that `rewind` can return to."""

    tick: int
    length: int


class Simulation:
    def __init__(self, world: World, disabled: Iterable[str] = (), score: int = 0) -> None:
        self.world = world
        self.pipeline = Pipeline(world)
        self._has_mods = bool(world.catalogue.mod_files)
        # esper keeps the world alive through its processors, so its context goes along with this.
        weakref.finalize(self, world.release)
        world.set(None, Tally, lives=world.rules.lives, score=score)
        world.set(None, Switches, off=frozenset(disabled))
        previous = world.enter()
        try:
            self.schedule = Schedule(world, self.pipeline)
        except Exception as error:
            raise_blamed(error, world.catalogue.mod_files)
        finally:
            world.leave(previous)
        world.journal.clear()
        world.events.clear()

    def step(self, pressed: Direction | None, held: Direction | None = None) -> bool:
        """Run one tick. In turns, `pressed` is the move, or None to wait.

        Returns False, having changed nothing, if the move is refused or the game is over.
        A tick that raises is undone too.
        """
        world = self.world
        if world.tally.status != "playing":
            return False
        tick, length = world.tick, len(world.journal)
        # Only a mod can call esper itself. The world switches for its own calls, which are rare.
        previous = world.enter() if self._has_mods else None
        try:
            self._begin(pressed, held)
            processes, slot = self.schedule.processes, -1
            for slot, world.author, process in processes:  # noqa: B007 (it is read below)
                if world.halted:
                    break
                process()
            if not processes:  # A system woke or fell asleep.
                for world.author, process in self.schedule.after(slot):
                    if world.halted:
                        break
                    process()
        except BaseException as error:
            self._fail(error, Mark(tick, length))
        finally:
            if previous is not None:
                world.leave(previous)
        if world.refusal is not None and world.turns:
            self.rewind(Mark(tick, length))
            return False
        return True

    def step_by_system(self, pressed: Direction | None, held: Direction | None) -> Iterator[str]:
        """As `step`, but pausing before each system with its name. The caller undoes a refusal."""
        world, mark = self.world, self.mark()
        self._begin(pressed, held)
        for name, process in self.schedule.after(-1):
            if world.halted:
                break
            yield name
            world.author = name
            previous = world.enter()
            try:
                process()
            except BaseException as error:
                self._fail(error, mark)
            finally:
                world.leave(previous)

    def mark(self) -> Mark:
        return Mark(self.world.tick, len(self.world.journal))

    def rewind(self, mark: Mark) -> Journal:
        """Go back to a mark, and return the changes that were taken back."""
        world = self.world
        undone = world.journal[mark.length :]
        del world.journal[mark.length :]
        world.unapply(undone)
        world.set_tick(mark.tick)
        world.events.clear()
        self.pipeline.committed.clear()
        return undone

    def replay(self, changes: Journal, tick: int) -> None:
        """Make changes that `rewind` returned again, without running any system."""
        world = self.world
        world.apply(changes)
        world.journal += changes
        world.set_tick(tick)

    def _begin(self, pressed: Direction | None, held: Direction | None) -> None:
        world, pipeline = self.world, self.pipeline
        world.tick = tick = world.tick + 1
        world.halted = frozen = tick <= world.clock.thaw
        if not frozen:
            world.now += 1
            world.time += SUBTICKS
        world.pressed = pressed
        world.held = held
        world.refusal = None
        if world.events:
            world.events.clear()
        if pipeline.committed or pipeline.requests:
            pipeline.committed.clear()
            pipeline.requests.clear()
        if world.turns:
            world.author = "input"
            world.write(None, world.tally, "moves", tick)
        elif frozen and pressed:
            world.emit("pressed_in_freeze")

    def _fail(self, error: BaseException, mark: Mark) -> NoReturn:
        self.rewind(mark)
        mod_files, suspects = self.world.catalogue.mod_files, ""
        if mod_files:
            # A mod can also leave the world in a state that trips a built-in system later.
            names = ", ".join(map(repr, mod_files.values()))
            suspects = f"perhaps through the mod {names}, the system {self.world.author!r}"
        raise_blamed(error, mod_files, suspects)


def raise_blamed(
    error: BaseException, mod_files: Mapping[str, str], otherwise: str = ""
) -> NoReturn:
    """Raise the error again: as a `ModError` with its place, if it passed through a mod's code."""
    if isinstance(error, Exception | SystemExit) and not isinstance(error, ModError):
        culprit = otherwise
        for frame in traceback.extract_tb(error.__traceback__):
            if frame.filename in mod_files:
                culprit = f"{frame.filename}:{frame.lineno}: mod {mod_files[frame.filename]!r}"
        if culprit:
            raise ModError(f"{culprit} raised {type(error).__name__}: {error}") from error
    raise error
