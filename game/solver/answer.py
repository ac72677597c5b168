"""What the solver replies."""

from dataclasses import dataclass
from typing import Literal

Result = Literal["solved", "unsolvable", "gave_up"]
Optimal = Literal["moves", "pushes"] | None


@dataclass(frozen=True)
class Answer:
    """The outcome of one search."""

    result: Result
    moves: str | None  # Upper case where a block was pushed or pulled.
    pushes: int
    seconds: float
    states: int


@dataclass(frozen=True)
class Hint:
    """The next few moves of a solution, or how far back the game could still be won."""

    result: Result
    moves: str  # From `tick` up to and including the next push.
    tick: int
    last_winnable: int | None = None


@dataclass(frozen=True)
class DeadEnd:
    """Whether the position at `tick` is lost."""

    dead: bool  # True is a proof; False may only mean that there is none yet.
    tick: int
    last_winnable: int | None = None


@dataclass(frozen=True)
class Failure:
    """Why a question could not be answered."""

    message: str
