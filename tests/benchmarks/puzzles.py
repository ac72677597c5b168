"""Puzzles that need lines, from a seed. Goals and plates go where random play leaves the blocks."""

import random
from itertools import count, islice, product
from pathlib import Path

from game.play.session import Session
from game.solver.budget import Budget
from game.solver.lines.position import CELL, MOVES_SHIFT
from game.solver.lines.recognise import as_board
from game.solver.solve import solve
from tests.boards import level

WRITTEN = Path(__file__).with_name("written.toml")
WIDTH, HEIGHT = 16, 15
FAMILIES = ("lines", "rails", "plates", "teleporters", "thicket", "mixed")
KINDS = """
[kind.second_plate]
symbol = "s"
Plate = { channel = "second" }
[kind.spent]
symbol = "0"
Block = {}
[kind.second_gate]
extends = "gate"
symbol = "e"
Gate = { channel = "second" }
"""
_BLOCKS = {"rails": "+++--||469", "thicket": "++--||12", "mixed": "+++++-|9"}
_COUNTS = "0123456789"
_SIDES = ((-1, 0), (0, -1), (1, 0), (0, 1))


def generated(family, seed):
    """A level of 16 x 15. A seed that ends in a higher digit is harder."""
    rng, size = random.Random(f"{family} {seed}"), seed % 10
    settings = {"player_covers_goals": family != "lines" or seed % 2 == 0}
    attempts = filter(None, (_attempt(family, size, rng) for _ in count()))
    suited = (each for each in attempts if needs_lines(as_level(each[1], **settings)))
    _, rows = max(islice(suited, 1 + 2 * size))
    return as_level(rows, **settings)


def needs_lines(a_level, most_steps=5000):
    """Whether it is proved lost at strength 1. The clock counts the search's own steps."""
    answer = solve(a_level.with_settings(strength=1), most_steps, clock=count().__next__)
    return answer.result == "unsolvable"


def as_level(rows, **settings):
    return level("/".join(rows), kinds=KINDS, pace="turns", **settings)


def _attempt(family, size, rng):
    """How far the targets are from the nearest blocks, and the rows. None if play got nowhere."""
    cells, doors = _rooms(rng, size)
    floor = [at for at, symbol in cells.items() if symbol == " " and at not in doors]
    cells[rng.choice(floor)] = "P"
    blocks = 20 + 4 * size if family == "thicket" else 3 + size
    _scatter(
        rng, cells, floor, rng.choices(_BLOCKS.get(family, "+"), k=blocks), family != "thicket"
    )
    if family in ("teleporters", "mixed"):
        cells[doors.pop(0)] = "#"
        _scatter(rng, cells, floor, rng.choice(("Tt", "Tt", "OB")), in_clumps=False)
    held = set()
    gates = doors[: rng.randint(1, 2)] if family in ("plates", "mixed") else []
    cells.update(dict.fromkeys(gates, "#"))
    play = _Play(cells, rng)
    for gate, symbols in zip(gates, ("S=", "se"), strict=False):
        play.wander(2 + 2 * size, held)
        plates = play.resting_places(cells, held)[: rng.randint(1, 1 + size // 3)]
        if not plates:
            return None
        held.update(plates)
        cells.update(dict.fromkeys(plates, symbols[0]) | {gate: symbols[1]})
        play = _Play(play.cells() | {gate: " "}, rng)
    play.wander(60 if family == "thicket" else 4 + 5 * size, held)
    goals = play.resting_places(cells, held)
    goals = goals[: size // 4 if family == "thicket" else max(1, blocks - len(held) - size % 3)]
    if family != "lines":
        goals += play.far_corner(cells, goals)
    if len(goals) < (1 if family == "thicket" else 2):
        return None
    cells.update(dict.fromkeys(goals, "@"))
    movers = [at for at, symbol in cells.items() if symbol in "P+-|123456789"]
    if family == "thicket":
        return len(play.been), _rows(cells)
    gaps = (min(abs(x - a) + abs(y - b) for a, b in movers) for x, y in (*goals, *held))
    return sum(gaps), _rows(cells)


def _rooms(rng, size):
    """Rooms joined by single doors, with some stubs of wall."""
    cells = dict.fromkeys(product(range(WIDTH), range(HEIGHT)), "#")
    rooms, doors = [(1, 1, WIDTH - 1 - rng.randint(0, 3), HEIGHT - 1 - rng.randint(0, 4))], []
    for _ in range(rng.randint(2, 4)):
        rooms.sort(key=lambda room: (room[2] - room[0]) * (room[3] - room[1]))
        left, top, right, bottom = rooms.pop()
        if right - left >= bottom - top:
            x = rng.randint(left + 2, right - 3)
            rooms += (left, top, x, bottom), (x + 1, top, right, bottom)
            doors.append((x, rng.randrange(top, bottom)))
        else:
            y = rng.randint(top + 2, bottom - 3)
            rooms += (left, top, right, y), (left, y + 1, right, bottom)
            doors.append((rng.randrange(left, right), y))
    for left, top, right, bottom in rooms:
        cells.update(dict.fromkeys(product(range(left, right), range(top, bottom)), " "))
    for _ in range(rng.randint(2, 6 + size)):
        (x, y), (dx, dy) = rng.choice(list(cells)), rng.choice(_SIDES)
        stub = ((x + dx * n, y + dy * n) for n in range(rng.randint(1, 4)))
        cells.update((at, "#") for at in stub if at in cells)
    cells.update(dict.fromkeys(doors, " "))
    return cells, doors


def _scatter(rng, cells, floor, symbols, in_clumps):
    placed = []
    for symbol in symbols:
        free = [at for at in floor if cells[at] == " "]
        beside = [(x + dx, y + dy) for x, y in placed[-3:] for dx, dy in _SIDES]
        beside = [at for at in beside if at in free and in_clumps and rng.random() < 0.7]
        if free:
            placed.append(rng.choice(beside or free))
            cells[placed[-1]] = symbol


def _rows(cells):
    return ["".join(cells[x, y] for x in range(WIDTH)) for y in range(HEIGHT)]


class _Play:
    """Random pushes that keep to one block for a while, and seldom go back."""

    def __init__(self, cells, rng):
        self._cells, self._rng = dict(cells), rng
        rows = _rows(cells | {(0, 0): "@"})
        self._board = as_board(Session(as_level(rows)).world, Budget(600))
        self.been = set()
        self._now = self._board.start
        self._origins = {piece & CELL: self._xy(piece & CELL) for piece in self._now.pieces}

    def wander(self, runs, held):
        board, rng, been = self._board, self._rng, self.been
        for _ in range(runs):
            last = None
            for _ in range(rng.randint(1, 12)):
                pushes = [
                    push
                    for push in sorted(board.pushes(self._now, self._now.reach))
                    if last in (None, push[3][0][0])
                    and not any(self._xy(old & CELL) in held for old, _ in push[3])
                ]
                if not pushes:
                    break
                weights = [self._appeal(push, been) for push in pushes]
                if last and max(weights) < 1:
                    break
                (push,) = rng.choices(pushes, weights)
                self._now, last = board.after(self._now, push), push[3][0][1]
                moved = {new & CELL: self._origins.pop(old & CELL) for old, new in push[3]}
                self._origins.update(moved)
                been.update((origin, cell) for cell, origin in moved.items())

    def _appeal(self, push, been):
        old, new = (piece & CELL for piece in push[3][-1])
        floor, steps = self._board.layout.floor, self._board.steps
        walls = sum(not floor >> new + step & 1 for step in steps)
        is_stuck = not floor >> 2 * new - old & 1 if new - old in steps else False
        chance = 0.02 if (self._origins[old], new) in been else 0.05 * walls if is_stuck else 1
        return chance * len(push[3])

    def resting_places(self, cells, held):
        """The bare cells that blocks have come to, from the farthest travelled."""
        ends = [(self._xy(cell), origin) for cell, origin in self._origins.items()]
        ends.sort(key=lambda e: (-abs(e[0][0] - e[1][0]) - abs(e[0][1] - e[1][1]), e))
        return [at for at, _ in ends if cells[at] == " " and at not in held]

    def far_corner(self, cells, goals):
        """A bare cell that the player can now walk to, as far as may be from the start."""
        ((x, y),) = (at for at, symbol in cells.items() if symbol == "P")
        reach = (self._xy(cell) for cell in range(CELL) if self._now.reach >> cell & 1)
        bare = [at for at in reach if cells[at] == " " and at not in goals]
        return sorted(bare, key=lambda at: abs(at[0] - x) + abs(at[1] - y))[-1:]

    def cells(self):
        """The board as it now stands."""
        cells = {at: symbol if symbol in "#TtOB" else " " for at, symbol in self._cells.items()}
        for piece in self._now.pieces:
            symbol = self._cells[self._origins[piece & CELL]]
            cells[self._xy(piece & CELL)] = (
                _COUNTS[piece >> MOVES_SHIFT] if symbol in _COUNTS[1:] else symbol
            )
        return cells | {self._xy(self._now.player): "P"}

    def _xy(self, cell):
        y, x = divmod(cell - WIDTH - 2, WIDTH + 1)
        return x, y
