"""The Mods menu: which of the shipped mods and the player's own are loaded."""

import ast
from functools import partial
from os.path import isfile
from pathlib import Path

from game.art import palette
from game.formats.reading import read_bytes, read_file
from game.formats.text import decode, plain_line
from game.levels.mods import Mod, available_mods, shipped_mods
from game.ui.input.actions import Action
from game.ui.shell.level_file import without_folder
from game.ui.shell.library import mod_error
from game.ui.shell.menu import MenuScreen
from game.ui.shell.screen import Navigator
from game.ui.shell.services import Services
from game.ui.widgets.base import Widget
from game.ui.widgets.controls import Heading, Label, Toggle
from game.ui.widgets.form import button_row
from resources.errors import InputError
from resources.files import home


class ModsScreen(MenuScreen):
    """The page with a switch for each mod."""

    def __init__(self, nav: Navigator, services: Services) -> None:
        super().__init__(nav, services, "Mods")
        self._errors: dict[str, str] = {}
        self._fill()

    def _fill(self) -> None:
        services, mods, folder = self.services, available_mods(), home() / "mods"
        shipped: list[Widget] = []
        own: list[Widget] = []
        for name in sorted({*mods, *services.settings.mods}, key=str.casefold):
            mod = mods.get(name)
            if not mod and isfile(name):  # noqa: PTH113 (It was enabled from beside a pack.)
                mod = Mod(Path(name).stem, Path(name))
            (shipped if mod and mod.is_shipped else own).extend(self._rows(name, mod))
        rows = [Heading("Yours"), *own, Label(f"Put .toml and .py mods in {folder}")]
        rows.append(Label("A Python mod is a program: switch on only those that you trust."))
        if named := services.library.options.mods:
            rows.append(Label(f"From the command line: {', '.join(named)}", palette.INFO))
        copy = partial(services.copy_folder, folder)
        rows.append(button_row({"Look again": self._fill, "Copy the folder's path": copy}))
        about = "A level that needs one loads it. Switch one on to have its kinds in the editor."
        self.form.set([*rows, Heading("Examples"), Label(about), *shipped])

    def key_hints(self) -> list[tuple[str, str]]:
        return [*super().key_hints(), (self.services.bindings.label(Action.NEXT), "Page")]

    def _rows(self, name: str, mod: Mod | None) -> list[Widget]:
        title = mod.name + " (Python)" * mod.is_python if mod else name
        if mod and not mod.is_shipped and name in shipped_mods():
            title += ", in place of the example"
        switch = partial(self._switch, name)
        toggle = Toggle(title, lambda: name in self.services.settings.mods, switch)
        if name in self._errors:
            return [toggle, Label(without_folder(self._errors[name]), palette.PINK)]
        return [toggle, Label(_description(mod) if mod else "Its file is missing.")]

    def _switch(self, name: str, on: bool) -> None:
        others = [other for other in self.services.settings.mods if other != name]
        self._errors.pop(name, None)
        if on and (error := mod_error([*self.services.library.mods, name])):
            self._errors[name] = error
        else:
            self.services.preferences.change(mods=[*others, name] if on else others)
        self._fill()


def _description(mod: Mod) -> str:
    """What a mod says of itself, found without running it."""
    if not isinstance(mod.origin, Path):
        return ""
    try:
        if mod.is_python:
            text = ast.get_docstring(ast.parse(mod.origin.read_bytes())) or "No description."
        else:
            pack = read_file(mod.origin, format="native")
            first = decode(read_bytes(mod.origin)).partition("\n")[0]
            about = pack.title or (plain_line(first.lstrip("# ")) if first.startswith("#") else "")
            text = f"{about} Kinds: {', '.join(pack.kinds) or 'none'}."
    except (InputError, OSError, SyntaxError, ValueError, RecursionError) as error:
        text = str(error)
    return " ".join(text.split("\n\n")[0].split())[:300]
