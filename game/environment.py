"""Any level as a Gymnasium environment. It needs the `gym` extra, and nothing else imports it.

env = gymnasium.make("game.environment:Chompoban-v0", level="arcade")
"""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from operator import index
from typing import Any

import esper
from PIL import Image

from components import Kind
from game.api import Game
from game.art.board import board_picture
from game.art.colouring import coloured
from game.art.palette import BACKGROUND
from game.art.sheet import DEFAULT, load_sheet
from game.levels.level import Level
from game.levels.load import load
from game.levels.mods import ModLike
from game.play.feed import EntityFeed
from game.play.queries import check_name
from game.play.session import Session
from resources.catalogue import WALL
from resources.errors import InputError
from resources.rules import TICKS_PER_SECOND

try:
    import gymnasium
    import numpy as np
    from numpy.typing import NDArray
except ModuleNotFoundError as error:
    error.add_note('The environment needs the gym extra: python -m pip install ".[gym]"')
    raise

__all__ = ["ChompobanEnv"]

Pixels = NDArray[np.uint8]
_ID = "Chompoban-v0"
_WIN_REWARD = 100  # Most puzzles have no points.
_TURNS_A_SECOND = 5


class ChompobanEnv(gymnasium.Env[Pixels, np.int64]):
    """An action is an index into `moves`. An observation is `channels` x height x width."""

    metadata = {"render_modes": ["rgb_array", "ansi"], "render_fps": 15}  # noqa: RUF012

    def __init__(
        self,
        level: Level | str | os.PathLike[str] = "arcade",
        number: int = 1,
        mods: Iterable[ModLike] = (),
        frameskip: int = 4,
        channels: Sequence[str] | None = None,
        render_mode: str | None = None,
    ) -> None:
        """`level`, `number` and `mods` are as for `load`. `frameskip` is for real time only."""
        if not isinstance(level, Level):
            levels = load(level, mods)
            if not 1 <= number <= len(levels):
                raise InputError(f"{level}: there is no level {number}; the last is {len(levels)}")
            level = levels[number - 1]
        if index(frameskip) < 1:
            raise ValueError(f"frameskip must be at least 1, not {frameskip}")
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode must be 'rgb_array', 'ansi' or None: {render_mode!r}")
        catalogue = level.catalogue
        usual = (WALL, *sorted(catalogue.components.keys() - catalogue.hidden - {"Position"}))
        self.channels = usual if channels is None else tuple(dict.fromkeys(channels))
        for name in self.channels:
            check_name(catalogue, name)
        self.moves = "wlurd" + "".join(catalogue.actions)
        self._level, self._frameskip, self.render_mode = level, frameskip, render_mode
        self._start(None)

        shape = len(self.channels), level.height, level.width
        self.observation_space = gymnasium.spaces.Box(0, 1, shape, np.uint8)
        self.action_space = gymnasium.spaces.Discrete(len(self.moves))
        rate = _TURNS_A_SECOND if level.pace == "turns" else TICKS_PER_SECOND / frameskip
        self.metadata = {**self.metadata, "render_fps": rate}
        # As `gymnasium.make` would set it, so that the environment can be made again.
        options = {"level": level, "frameskip": frameskip, "channels": channels}
        self.spec = replace(gymnasium.spec(_ID), kwargs=options | {"render_mode": render_mode})

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Pixels, dict[str, Any]]:
        """`seed` is the game's, as with `--seed`. Later episodes draw theirs from it."""
        super().reset(seed=seed)
        self._start(int(self.np_random.integers(2**31)) if seed is None else seed)
        return self._observe()

    def step(self, action: np.int64 | int) -> tuple[Pixels, float, bool, bool, dict[str, Any]]:
        """A refused move changes nothing. In real time "w" lets go."""
        if not 0 <= index(action) < len(self.moves):
            raise ValueError(f"an action is from 0 to {len(self.moves) - 1}, not {action}")
        game, letter = self.game, self.moves[action]
        score, status = game.score, game.status
        if self._level.pace == "turns":
            game.move(letter)
        else:
            game.steer(None if letter == "w" else letter)
            game.tick(self._frameskip)
        observation, info = self._observe()
        reward = info["score"] - score + _WIN_REWARD * (info["status"] == "won" != status)
        return observation, float(reward), info["status"] != "playing", False, info

    def render(self) -> Any:
        """The board as an array of RGB pixels, or as text. It needs no window."""
        if self.render_mode != "rgb_array":
            return str(self.game) if self.render_mode else None
        world, own = self.game._session.world, self._level.rules.sheet
        sheet = load_sheet(own or DEFAULT, self._level.loaded_pack.sheets)
        board = board_picture(world, coloured(sheet, world.rules.colours, own))
        image = Image.new("RGB", board.size, BACKGROUND)
        image.paste(board, mask=board)
        return np.array(image)

    def __getstate__(self) -> dict[str, Any]:
        """For `copy.deepcopy`. The planes follow one game's world, so a copy makes its own."""
        return vars(self) | {"_planes": None}

    def _start(self, seed: int | None) -> None:
        self.game = Game(self._level, seed)
        self._planes: _Planes | None = None

    def _observe(self) -> tuple[Pixels, dict[str, Any]]:
        session = self.game._session
        if self._planes is None or self._planes.session is not session:
            self._planes = _Planes(session, self.channels)
        world, tally = session.world, session.world.tally
        info = {"status": tally.status, "score": tally.score, "lives": tally.lives}
        return self._planes.update().copy(), info | {"tick": world.tick}


class _Planes:
    """For each channel, a plane with 1 in the cells that have it. It follows the journal."""

    def __init__(self, session: Session, channels: Sequence[str]) -> None:
        self.session, grid = session, session.world.grid
        size = len(grid.walls)
        self._starts = {name: place * size for place, name in enumerate(channels)}
        self._bytes = bytearray(len(channels) * size)
        self._array = np.frombuffer(self._bytes, np.uint8).reshape(-1, grid.height, grid.width)
        if WALL in self._starts:
            self._bytes[self._starts[WALL] : self._starts[WALL] + size] = grid.walls
        self._counts: Counter[int] = Counter()  # Several entities can share a cell and a channel.
        self._marks: dict[int, list[int]] = {}  # The bytes that each entity sets.
        self._starts_for: dict[tuple[object, ...], list[int]] = {}
        self._feed = EntityFeed(session.watch())
        self._feed.entities.update(session.world.cells)

    def update(self) -> Pixels:
        world, counts = self.session.world, self._counts
        with world:
            for entity in self._feed.entities:
                old, new = self._marks.get(entity, []), self._marks_of(entity)
                if old != new:
                    self._marks[entity] = new
                    for mark in old:
                        counts[mark] -= 1
                        self._bytes[mark] = counts[mark] > 0
                    for mark in new:
                        counts[mark] += 1
                        self._bytes[mark] = 1
        self._feed.entities.clear()
        return self._array

    def _marks_of(self, entity: int) -> list[int]:
        world = self.session.world
        if (cell := world.cells.get(entity)) is None:
            return []
        parts: tuple[object, ...] = esper.components_for_entity(entity)
        kind = (world.get(entity, Kind) or Kind()).name
        if (starts := self._starts_for.get(key := (kind, *map(type, parts)))) is None:
            names = {kind, *(type(part).__name__ for part in parts)}
            starts = self._starts_for[key] = [self._starts[n] for n in names & self._starts.keys()]
        return [start + cell for start in starts]


gymnasium.register(_ID, f"{__name__}:{ChompobanEnv.__name__}")
