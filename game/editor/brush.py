"""The painting tools, and a stroke from press to release, by mouse or by keys."""

from enum import StrEnum

from game.editor import painting, shapes
from game.editor.document import Document
from game.editor.shapes import Point, Run
from resources.catalogue import FLOOR, WALL


class Tool(StrEnum):
    """What a press on the board does."""

    PAINT = "Paint"
    ERASE = "Erase"
    FILL = "Fill"
    BOX = "Box"
    PICK = "Pick"
    PAN = "Pan"


class Brush:
    """The selected tool and kind. It turns presses and drags into changes to the document."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._kind = WALL
        self.tool = Tool.PAINT
        self.mirrors = False
        self.stroke: Stroke | None = None

    @property
    def kind(self) -> str:
        """Floor while the chosen kind does not exist, as after undoing its making."""
        return self._kind if self._kind in self._document.level_kinds.kinds else FLOOR

    def take(self, kind: str) -> None:
        self._kind = kind
        if self.tool not in (Tool.FILL, Tool.BOX):
            self.tool = Tool.PAINT

    def press(self, point: Point, shift: bool = False, tool: Tool | None = None) -> None:
        tool, document = tool or self.tool, self._document
        self.stroke = None
        if tool is Tool.PICK:
            self.take(painting.pick(document, point, self.kind))
        elif tool is Tool.FILL:
            painting.paint(document, painting.area(document, point), self.kind, piles=shift)
        elif tool is not Tool.PAN:
            self.stroke = Stroke(tool, point, shift)
            self.drag(point)

    def drag(self, point: Point) -> None:
        if (stroke := self.stroke) is None:
            return
        points, stroke.end = shapes.line(stroke.end, point), point
        if stroke.tool is Tool.BOX:
            return
        touched = self._doubled(shapes.runs_of(points[::-1]))
        # A cell is touched once a stroke, or the eraser would go on through to the floor.
        runs = [run for run in touched if run not in stroke.done]
        stroke.done.update(runs)
        if stroke.tool is Tool.ERASE and not stroke.shift:
            painting.erase(self._document, runs, stroke)
        else:
            kind = self.kind if stroke.tool is Tool.PAINT else FLOOR
            painting.paint(self._document, runs, kind, stroke, piles=stroke.shift)

    def release(self) -> None:
        runs, self.stroke = self.pending(), None
        painting.paint(self._document, runs, self.kind)

    def pending(self) -> list[Run]:
        """What a box would cover if it were let go now."""
        if (stroke := self.stroke) is None or stroke.tool is not Tool.BOX:
            return []
        return self._doubled(shapes.box(stroke.start, stroke.end, hollow=stroke.shift))

    def _doubled(self, runs: list[Run]) -> list[Run]:
        width = self._document.page.width
        mirrored = (Run(y, width - stop, width - start) for y, start, stop in runs)
        return [*runs, *mirrored] if self.mirrors else runs


class Stroke:
    """A drag in progress, which is one step to undo."""

    def __init__(self, tool: Tool, start: Point, shift: bool) -> None:
        self.tool, self.shift = tool, shift
        self.start = self.end = start
        self.done: set[Run] = set()
