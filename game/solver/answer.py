"""What the solver replies."""

from dataclasses import dataclass
from typing import Literal

Result = Literal["solved", "unsolvable", "gave_up"]
Optimal = Literal["moves", "pushes"] | None


@dataclass(frozen=True)
class Answer:
    result: Result
    moves: str | None  # Upper case where a block was pushed or pulled.
    pushes: int
    seconds: float
    states: int


@dataclass(frozen=True)
class Hint:
    result: Result
    moves: str  # From `tick` up to and including the next push.
    tick: int
    last_winnable: int | None = None


@dataclass(frozen=True)
class DeadEnd:
    dead: bool  # True is a proof; False may only mean that there is none yet.
    tick: int
    last_winnable: int | None = None


@dataclass(frozen=True)
class Failure:
    message: str
