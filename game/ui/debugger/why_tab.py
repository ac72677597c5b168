"""Why a move was refused, and what a step to each side would do."""

from functools import partial

from components import Velocity
from components.values import Direction
from game.art import palette
from game.debugger.foresight import Prediction, predictions
from game.debugger.wording import name_of
from game.ui.debugger.line import FIT, Cell, Line, button
from game.ui.debugger.overlays import draw_predictions, prediction_colour
from game.ui.debugger.state import DebuggerState, Refused
from game.ui.debugger.tab import FormTab
from game.ui.widgets.base import Widget
from game.ui.widgets.controls import Heading, Label

ARROWS: dict[Direction, str] = {"left": "←", "up": "↑", "right": "→", "down": "↓"}
_MOST_MOVERS = 40


class WhyTab(FormTab):
    title = "Why not"

    def __init__(self, bench: DebuggerState) -> None:
        super().__init__(bench)
        self._seen: object = None
        self._shown: object = None

    @property
    def _actor(self) -> int | None:
        """The selected entity if it moves by itself, or else the player."""
        entity = self.bench.entity
        return entity if entity and self.world.has(entity, Velocity) else self.bench.player

    def update(self, seconds: float) -> None:
        bench, actor = self.bench, self._actor
        if self._seen == (bench.changes, actor):
            return
        self._seen = bench.changes, actor
        sides = predictions(bench.session, actor) if actor else {}
        shown = bench.refused and bench.refused.refusal, actor, sides, bench.jumps
        if shown == self._shown:
            return
        self._shown = shown
        rows: list[Widget] = [Label("The last move was not refused.")]
        if bench.refused:
            rows = self._explain(bench.refused)
        if actor:
            rows.append(Heading(f"If {name_of(self.world, actor)} stepped now"))
            rows += (self._side(way, side) for way, side in sides.items())
        self.form.set(rows)

    def mark_board(self) -> None:
        if not self.bench.refused and (actor := self._actor):
            draw_predictions(self.bench, [actor])

    def _explain(self, refused: Refused) -> list[Widget]:
        bench, world, refusal = self.bench, self.world, refused.refusal
        rows: list[Widget] = [
            Label(f"The move {refusal.direction} was refused by {refusal.system}:", palette.TEXT),
            Label(refusal.reason, palette.PINK),
        ]
        movers = [entity for entity in refusal.movers if entity in world.cells]
        blamed = [entity for entity in movers if world.cells[entity] == refusal.culprit]
        if not blamed and not world.grid.walls[refusal.culprit]:
            blamed = bench.occupants(refusal.culprit)[:1]
        for entity in dict.fromkeys(movers[:_MOST_MOVERS] + blamed):
            role = "would move" if entity in movers[1:] else "asked to move"
            rows.append(self._party(entity, "" if entity in blamed else role))
        if not blamed:
            x, y = world.grid.xy(refusal.culprit)
            terrain = "wall" if world.grid.walls[refusal.culprit] else "floor"
            rows.append(Line(Cell(f"{terrain} at {x}, {y}"), _CULPRIT))
        if (system := refusal.system) in world.catalogue.systems:
            switch = f"Switch {system} {'off' if world.is_on(system) else 'on'}"
            rows.append(Line(button(switch, partial(bench.toggle, system), "Then try again.")))
        return rows

    def _party(self, entity: int, role: str) -> Line:
        name = name_of(self.world, entity)
        link = Cell(name, act=partial(self.bench.inspect, entity), help=f"Inspect {name}.")
        return Line(link, Cell(role, FIT, palette.TEXT_DIM, align="right") if role else _CULPRIT)

    def _side(self, way: Direction, side: Prediction) -> Label:
        if side.refusal:
            words = f"{side.refusal.system}: {side.refusal.reason}"
        elif side.brings:
            words = "moves " + ", ".join(name_of(self.world, each) for each in side.brings[:8])
            words += f" and {len(side.brings) - 8} more" * (len(side.brings) > 8)
        else:
            words = "free"
        return Label(f"{ARROWS[way]} {words}", prediction_colour(side))


_CULPRIT = Cell("the culprit", FIT, palette.PINK, align="right")
