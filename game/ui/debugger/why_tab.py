"""Why a move was refused, and what a step to each side would do."""

from functools import partial

from components import Velocity
from components.values import Direction
from game.art import palette
from game.debugger.foresight import Prediction, predictions
from game.debugger.stepping import refusing_line
from game.debugger.wording import name_of
from game.ui.debugger.overlays import draw_predictions, prediction_colour
from game.ui.debugger.state import Refused
from game.ui.debugger.tab import FormTab
from game.ui.debugger.table_row import FIT, Column, TableRow, button
from game.ui.input.actions import ARROWS
from game.ui.widgets.base import Widget
from game.ui.widgets.controls import Heading, Label
from resources.events import Refusal

_MOST_MOVERS = 40
_CULPRIT = Column("the culprit", FIT, palette.PINK, align="right")


class WhyTab(FormTab):
    """The tab that explains the last refusal."""

    title = "Why not"
    _seen: object = None
    _shown: object = None

    @property
    def _actor(self) -> int | None:
        """The selected entity if it moves by itself, or else the player."""
        entity = self.state.entity
        return entity if entity and self.world.has(entity, Velocity) else self.state.player

    def update(self, seconds: float) -> None:
        state, actor = self.state, self._actor
        if self._seen == (state.changes, actor):
            return
        self._seen = state.changes, actor
        sides = predictions(state.session, actor) if actor else {}
        shown = state.refused and state.refused.refusal, actor, sides, state.jumps
        if shown == self._shown:
            return
        self._shown = shown
        rows: list[Widget] = [Label("The last move was not refused.")]
        if state.refused:
            rows = self._explain(state.refused)
        if actor:
            rows.append(Heading(f"If {name_of(self.world, actor)} stepped now"))
            rows += (self._side(way, side) for way, side in sides.items())
        self.form.set(rows)

    def mark_board(self) -> None:
        if not self.state.refused and (actor := self._actor):
            draw_predictions(self.state, [actor])

    def _explain(self, refused: Refused) -> list[Widget]:
        state, world, refusal = self.state, self.world, refused.refusal
        rows: list[Widget] = [
            Label(f"The move {refusal.direction} was refused by {refusal.system}:", palette.TEXT),
            Label(refusal.reason, palette.PINK),
        ]
        movers = [entity for entity in refusal.movers if entity in world.cells]
        blamed = [entity for entity in movers if world.cells[entity] == refusal.culprit]
        if not blamed and not world.grid.walls[refusal.culprit]:
            blamed = state.occupants(refusal.culprit)[:1]
        for entity in dict.fromkeys(movers[:_MOST_MOVERS] + blamed):
            role = "would move" if entity in movers[1:] else "asked to move"
            rows.append(self._party(entity, "" if entity in blamed else role))
        if not blamed:
            x, y = world.grid.xy(refusal.culprit)
            terrain = "wall" if world.grid.walls[refusal.culprit] else "floor"
            rows.append(TableRow(Column(f"{terrain} at {x}, {y}"), _CULPRIT))
        if place := refusing_line(state.session, refusal):
            state.source.follow(place)
            line = partial(state.source.open, place)
            rows.append(TableRow(button(f"Show the line: {place.label}", line, place.code)))
        if (system := refusal.system) in world.catalogue.systems:
            switch = f"Switch {system} {'off' if world.is_on(system) else 'on'}"
            rows.append(TableRow(button(switch, partial(state.toggle, system), "Then try again.")))
        return rows

    def _party(self, entity: int, role: str) -> TableRow:
        name = name_of(self.world, entity)
        link = Column(name, act=partial(self.state.inspect, entity), help=f"Inspect {name}.")
        part = Column(role, FIT, palette.TEXT_DIM, align="right") if role else _CULPRIT
        return TableRow(link, part)

    def _side(self, way: Direction, side: Prediction) -> Widget:
        if side.refusal:
            words = f"{ARROWS[way]} {side.refusal.system}: {side.refusal.reason}"
            line = partial(self._show_line, side.refusal)
            return TableRow(
                Column(words, colour=palette.BAD, act=line, help=f"{words}. Show the line.")
            )
        if side.brings:
            words = "moves " + ", ".join(name_of(self.world, each) for each in side.brings[:8])
            words += f" and {len(side.brings) - 8} more" * (len(side.brings) > 8)
        else:
            words = "free"
        words = f"{ARROWS[way]} {words}"
        return TableRow(Column(words, colour=prediction_colour(side)))

    def _show_line(self, refusal: Refusal) -> None:
        self.state.source.open(refusing_line(self.state.session, refusal))
