"""A drawing held as its steps, so that it can be compared with another before it is paid for."""

from collections.abc import Callable
from dataclasses import dataclass, field

Step = tuple[Callable[..., object], tuple[object, ...]]


@dataclass
class DisplayList:
    """Calls to OpenGL, with their arguments. Two lists that are equal draw the same pixels."""

    steps: list[Step] = field(default_factory=list)

    def draw(self) -> None:
        for function, arguments in self.steps:
            function(*arguments)
