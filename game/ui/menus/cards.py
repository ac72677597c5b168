"""A level as the browser shows it. Slow work is spread over frames, so long files stay smooth."""

import time
from collections import OrderedDict
from collections.abc import Iterable, Iterator

from PIL.Image import Image

from game.art import palette
from game.art.palette import Colour
from game.art.sheet import Sheet
from game.art.thumbnail import thumbnail
from game.levels.level import Level
from game.saves.progress import Summary
from game.ui.play.file_games import FileGames
from game.ui.play.stats import length_of
from game.ui.shell.level_file import LevelFile, title_of, without_folder
from game.ui.shell.services import Services
from game.ui.widgets.canvas import LINE, Box, Canvas, text_width

SMALL_CARD, LARGE_CARD = (86, 84), (112, 108)
DETAILS_HEIGHT = 3 * LINE + 8
_FRAME_BUDGET = 0.004  # Seconds, for thumbnails and again for counting.
_THUMBNAILS_KEPT = 128


class LevelCards:
    """Draws levels' cards and details, and caches their thumbnails and solved counts."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._summaries: dict[str, Summary] = {}
        self._tallies: dict[LevelFile, str] = {}
        self._counting: dict[LevelFile, Iterator[None]] = {}
        self._thumbnails: OrderedDict[tuple[Level, Sheet, int, int], Image] = OrderedDict()
        self._time_left = _FRAME_BUDGET
        self._stored: FileGames | None = None  # Of the level whose details show.

    def refresh(self, files: Iterable[LevelFile]) -> None:
        self._services.progress.refresh()
        self._summaries = self._services.progress.summaries()
        self._counting = {file: self._count(file) for file in (*files, *self._tallies)}
        self.update()

    def count(self, file: LevelFile) -> None:
        if file not in self._tallies and file not in self._counting:
            self._counting[file] = self._count(file)

    def tally(self, file: LevelFile) -> str:
        """How many of a file's levels are solved, once that has been counted."""
        if file.missing and file.missing.can_be_mended:
            return "?"
        return "✗" if file.error else self._tallies.get(file, "")

    def is_unsolved(self, file: LevelFile, index: int) -> bool:
        return not (file.levels[index].error or self._summary(file, index).solved)

    @property
    def is_counting(self) -> bool:
        return bool(self._counting or (self._stored and self._stored.is_busy))

    def update(self) -> None:
        self._time_left = _FRAME_BUDGET
        if self._stored:
            self._stored.update()
        deadline = time.perf_counter() + _FRAME_BUDGET
        for file, steps in list(self._counting.items()):
            for _ in steps:
                if time.perf_counter() > deadline:
                    return
            del self._counting[file]

    def draw(self, canvas: Canvas, box: Box, file: LevelFile, index: int, lit: bool) -> None:
        level, box = file.levels[index], box.inset(2)
        canvas.panel(box, palette.ACCENT if lit else palette.BORDER)
        if lit:
            canvas.pill(box.inset(1), palette.PANEL_RAISED)
        foot, rest = box.inset(4, 2).split_bottom(LINE)
        name, picture = rest.split_bottom(LINE)
        self._draw_thumbnail(canvas, picture.inset(0, 1), level)
        canvas.text(title_of(level), name, palette.ACCENT if lit else palette.TEXT, "center")
        for mark, _, colour in reversed(self._marks(file, index)):
            place, foot = foot.split_right(text_width(mark) + 2)
            canvas.text(mark, place, colour, "right")
        canvas.text(str(level.number), foot, palette.TEXT_FAINT)

    def draw_details(self, canvas: Canvas, box: Box, file: LevelFile, index: int) -> None:
        level = file.levels[index]
        canvas.panel(box)
        box = box.inset(6, 4)
        if level.error:
            canvas.paragraph(without_folder(level.error), box, palette.PINK)
            return
        heading, rest = box.split_top(LINE)
        pace = "Puzzle" if level.pace == "turns" else "Real time"
        facts = f"{pace}, {level.width} x {level.height}"
        place, heading = heading.split_right(text_width(facts) + 6)
        canvas.text(facts, place, palette.TEXT_DIM, "right")
        author = f", by {level.draft.author}" if level.draft.author else ""
        canvas.text(title_of(level) + author, heading, palette.ACCENT)
        marks, bests = rest.split_top(LINE)
        unplayed = "A recording" if file.is_recording else "Not solved yet"
        for mark, meaning, colour in self._marks(file, index) or [("", unplayed, palette.TEXT_DIM)]:
            words = f"{mark} {meaning}".strip()
            place, marks = marks.split_left(text_width(words) + 8)
            canvas.text(words, place, colour)
        if not self._stored or self._stored.level is not level:
            self._stored = FileGames(level)
        figures = bests_of(level, self._summary(file, index))
        if target := self._stored.target:
            figures.insert(0, "Target {}/{}".format(*target))
        canvas.text("   ".join(figures), bests, palette.MIST)
        if any(game.result == "unfinished" for game in self._stored.games):
            canvas.text("Has a saved game", marks, palette.INFO, "right")

    def _summary(self, file: LevelFile, index: int) -> Summary:
        if not self._summaries or file.is_recording:
            return Summary()
        return self._summaries.get(file.key(index), Summary())

    def _marks(self, file: LevelFile, index: int) -> list[tuple[str, str, Colour]]:
        if file.levels[index].error:
            return [("✗", "Broken", palette.BAD)]
        return marks_of(self._summary(file, index))

    def _count(self, file: LevelFile) -> Iterator[None]:
        solved = index = 0
        while index < len(file.levels):  # The file may be read again between two steps.
            solved += self._summary(file, index).solved
            index += 1
            yield
        if not file.is_recording:
            self._tallies[file] = "✓" if 0 < solved == index else f"{solved}/{index}"

    def _draw_thumbnail(self, canvas: Canvas, box: Box, level: Level) -> None:
        pixel = -(-canvas.scale // 3)  # Past this detail, a screenful would overflow the atlas.
        size = box.width * canvas.scale // pixel, box.height * canvas.scale // pixel
        key = (level, self._services.sheet, *size)
        if key not in self._thumbnails:
            if self._time_left <= 0:
                return
            started = time.perf_counter()
            self._thumbnails[key] = thumbnail(*key)
            self._time_left -= time.perf_counter() - started
            if len(self._thumbnails) > _THUMBNAILS_KEPT:
                self._thumbnails.popitem(last=False)
        self._thumbnails.move_to_end(key)
        canvas.picture(self._thumbnails[key], box, pixel / canvas.scale)


def marks_of(summary: Summary) -> list[tuple[str, str, Colour]]:
    """Each mark that has been earned, with its meaning."""
    marks = [
        (summary.only_with_hints, "✓?", "Solved with hints", palette.WARNING),
        (summary.solved and not summary.only_with_hints, "✓", "Solved", palette.GOOD),
        (summary.par_met, "★", "Par met", palette.ACCENT),
        (summary.no_rewind, "●", "No rewind", palette.AQUA),
        (summary.unfinished, "▶", "Under way", palette.INFO),
    ]
    return [(mark, meaning, colour) for earned, mark, meaning, colour in marks if earned]


def bests_of(level: Level, summary: Summary) -> list[str]:
    turns = level.pace == "turns"
    figures = {
        "Par": level.rules.par and length_of(level.rules.par, turns),
        "Best moves": summary.moves,
        "Best pushes": summary.pushes,
        "Best time": summary.ticks and length_of(summary.ticks, turns),
        "Score": summary.score and f"{summary.score:,}",
    }
    return [f"{name} {value}" for name, value in figures.items() if value]
