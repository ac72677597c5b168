"""The words over a real-time board that has not started yet."""

from components import Ghost, Player
from game.art import palette
from game.ui.drawing.board_view import BoardView
from game.ui.play.controller import Controller
from game.ui.widgets.canvas import LINE, Box, Canvas, text_width

_MOST_GHOSTS_AVOIDED = 16


def draw_waiting(canvas: Canvas, room: Box, controller: Controller, view: BoardView) -> None:
    if controller.prompt:
        # The player is studying the board, so this keeps off it, or at worst on its top wall.
        box = room.centred(text_width(controller.prompt) + 14, LINE + 4)
        above = canvas.box_of(view.camera.board_rect()).y - box.height - 3
        _draw(canvas, box._replace(y=max(room.y + 1, above)), controller.prompt, 1)
    elif controller.banner:
        world = controller.session.world
        actors = (*world.each(Player), *world.each(Ghost)[:_MOST_GHOSTS_AVOIDED])
        avoid = [canvas.box_of(view.camera.cell_rect(world.cells[actor])) for actor, _ in actors]
        middle = room.centred(text_width(controller.banner) * 2 + 20, 2 * LINE + 6)
        _draw(canvas, _nearest_clear(middle, room, avoid), controller.banner, 2)


def _nearest_clear(box: Box, room: Box, avoid: list[Box]) -> Box:
    reach = (room.height - box.height) // 2
    places = (box._replace(y=box.y + dy) for dy in sorted(range(-reach, reach, 4), key=abs))
    return next((place for place in places if not any(map(place.overlaps, avoid))), box)


def _draw(canvas: Canvas, box: Box, text: str, size: int) -> None:
    canvas.panel(box, palette.ACCENT)
    canvas.text(text, box, palette.ACCENT, "center", size)
