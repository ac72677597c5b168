"""What the debugger's tabs share: the game, the selection, the last refusal, and their marks."""

import math
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from game.art import palette
from game.art.palette import Colour
from game.debugger.branching import intervene_keeping_input
from game.debugger.breakpoints import Breakpoint
from game.debugger.source import failure_of
from game.debugger.stopwatch import Stopwatch
from game.formats.text import plain_line
from game.play.interventions import Intervention, Toggle
from game.play.players import lead_player
from game.ui.debugger.source_pane import SourcePane
from game.ui.debugger.stops import Stops
from game.ui.debugger.time_controls import TimeControls
from game.ui.play.gameplay import Gameplay
from resources.catalogue import layer_of
from resources.events import Refusal

_MOST_OUTLINES = 60  # More are a mesh that hides the board, so they are only tinted.


class Refused(NamedTuple):
    """A refused move, remembered for as long as the player stays in place."""

    refusal: Refusal
    origin: int  # Where the player stood.


class DebuggerState:
    """The state that the debugger's tabs share. It lasts as long as one session."""

    def __init__(
        self,
        game: Gameplay,
        turn_to: Callable[[str], None],
        source: SourcePane,
        breakpoints: list[Breakpoint],
    ) -> None:
        """`turn_to` opens the tab with a title."""
        self.game, self.session, self.view = game, game.session, game.view
        self.world = self.session.world
        self.time = TimeControls(game)
        self.turn_to, self.source = turn_to, source
        self.stops = Stops(game, self.time, breakpoints)
        self.stopwatch = Stopwatch(self.session.simulation.scheduler)
        self.stopwatch.run(True)
        self.entity = self.player
        self._cell = self.world.cells.get(self.entity or 0, 0)
        self.refused: Refused | None = None
        self.changes = 0  # These count up, so that a tab can tell when its findings are stale.
        self.jumps = self.refusals = 0
        self._feed = self.session.watch()
        self._moment: object = None
        self._failure: object = None
        self._notice_failure()

    @property
    def player(self) -> int | None:
        return lead_player(self.world)

    @property
    def cell(self) -> int:
        """The selected cell, which follows the selected entity for as long as that lives."""
        self._cell = self.world.cells.get(self.entity or 0, self._cell)
        return self._cell

    def select_cell(self, cell: int) -> None:
        self._cell, self.entity = cell, next(iter(self.occupants(cell)), None)

    def occupants(self, cell: int) -> list[int]:
        """The topmost first."""
        parts = self.world.components_of
        return sorted(self.world.at(cell), key=lambda entity: -layer_of(parts(entity)))

    def inspect(self, entity: int) -> None:
        self.entity = entity
        self.look()
        self.turn_to("Inspect")

    def look(self, cell: int | None = None) -> None:
        """Bring a cell into view: by default the selected one."""
        camera, cell = self.view.camera, self.cell if cell is None else cell
        (x, y), reach = camera.cell_centre(cell), camera.cell_size
        sides = ((x - reach, y - reach), (x + reach, y + reach))
        if not all(map(camera.rect.point_in_rect, sides)):
            camera.look_at(cell)

    def in_sight(self) -> Iterable[int]:
        """At least the entities that can be seen, at a cost that the window bounds."""
        world, camera = self.world, self.view.camera
        if len(world.cells) <= math.prod(map(len, camera.visible())):
            return world.cells
        return (entity for cell in camera.visible_cells() for entity in world.grid.occupants[cell])

    def in_view(self, entities: Iterable[int]) -> Iterator[tuple[int, int]]:
        """Those that are alive and in sight, each with its cell."""
        cells, width = self.world.cells, self.world.grid.width
        columns, rows = self.view.camera.visible()
        for entity in entities:
            cell = cells.get(entity)
            if cell is not None and cell // width in rows and cell % width in columns:
                yield entity, cell

    def highlight(self, entities: Iterable[int], colour: Colour) -> None:
        overlay, tint = self.view.overlay, palette.faded(colour, 0.2)
        cells = {cell for _, cell in self.in_view(entities)}
        for cell in cells:
            overlay.fill(cell, tint)
            if len(cells) <= _MOST_OUTLINES:
                overlay.outline(cell, colour)

    def mark_refusal(self) -> None:
        """The line of blocks that would have moved, and the culprit."""
        if self.refused:
            refusal, overlay = self.refused.refusal, self.view.overlay
            self.highlight(refusal.movers[1:], palette.WHITE)
            overlay.fill(refusal.culprit, palette.faded(palette.BAD, 0.25))
            overlay.outline(refusal.culprit, palette.BAD)

    def intervene(self, intervention: Intervention) -> None:
        """Raises InputError, having changed nothing, if it does not fit."""
        if self.game.is_replay:
            intervene_keeping_input(self.session, intervention)
        else:
            self.session.intervene(intervention)
        self.game.services.sound.play("toggle")

    def toggle(self, system: str) -> None:
        self.intervene(Toggle(system, not self.world.is_on(system)))

    def follow(self) -> None:
        """Catch up with the game."""
        changes, world = self._feed.take(), self.world
        moment = world.tick, self.session.next_system, world.refusal
        if changes.entities or changes.jumped or moment != self._moment:
            self.changes += 1
        self.jumps += changes.jumped
        self._moment = moment
        self._notice_failure()
        # In real time a refusal lasts only while its key is held, which is too short to read.
        refusal = world.refusal or next(reversed(changes.refusals), None)
        if refusal and refusal.movers[0] in world.cells:
            refused = Refused(refusal, world.cells[refusal.movers[0]])
            self.refusals += refused != self.refused or (world.turns and bool(changes.refusals))
            self.refused = refused
        elif self.refused:
            moved = world.cells.get(self.refused.refusal.movers[0]) != self.refused.origin
            if moved or world.turns or changes.jumped:
                self.refused = None

    def _notice_failure(self) -> None:
        """Open an error's traceback. One of ours went to the crash screen, so is raised again."""
        game, session = self.game, self.session
        is_current = game.failure and plain_line(str(game.failure)) in plain_line(game.problem)
        raised = game.failure if is_current else None
        if session.unfinished or (failure := (raised, session.failed_input)) == self._failure:
            return
        self._failure = failure
        if raised:
            self.source.open_failure(failure_of(raised))
        elif session.failed_input is not None and (log := self.time.stepper.log) and log.failure:
            self.source.open_failure(log.failure)

    def close(self) -> None:
        self.stops.close()
        self.stopwatch.run(False)
        self.time.let_go()
        if start := self.session.unfinished:
            self.session.seek(start.tick)  # Nothing else can show half a tick.
