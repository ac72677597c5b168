"""Data only. A component is a frozen dataclass whose docstring is its entry in the manual.

`requires` lists the components that it brings along, and `display` says how it shows. Every
dataclass in the modules below is a built-in component.
"""

from dataclasses import is_dataclass

from components.actors import *
from components.blocks import *
from components.core import *
from components.display import Display
from components.floors import *
from components.food import *
from components.ghosts import *

ALL: tuple[type, ...] = tuple(
    each
    for _, each in sorted(globals().items())
    if isinstance(each, type) and is_dataclass(each) and each is not Display
)
