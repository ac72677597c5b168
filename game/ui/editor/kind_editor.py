"""The form that composes a kind. Its rows come from the registry."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from game.art import palette
from game.art.appearance import kind_appearance
from game.art.layout import OVERLAYS, TILES
from game.art.pictures import kind_picture, picture, problem_with
from game.editor.composing import Composition
from game.editor.effect_lists import EffectList
from game.editor.level_kinds import KindError
from game.ui.editor.kind_fields import FieldRows
from game.ui.editor.kind_palette import kind_option
from game.ui.editor.picker import Option, Picker
from game.ui.editor.workspace import Workspace
from game.ui.input.events import Pointer, Press
from game.ui.shell.dialog import Dialog
from game.ui.shell.menu import MenuScreen
from game.ui.widgets.base import Widget
from game.ui.widgets.canvas import LINE, Box, Canvas
from game.ui.widgets.controls import Button, Choice, Heading, Label
from game.ui.widgets.fields import ComponentHeading, ErrorLabel, Field, FieldEditor
from game.ui.widgets.form import button_row
from game.ui.widgets.text_field import TextField
from resources.catalogue import FLOOR, Template, summary
from resources.errors import InputError

_PLACES = ("this level", "the whole pack")
_NO_PARENT = Option(FLOOR, "Nothing at all.")
_USUAL_TILE = Option("default", "Inherited, or else chosen by the components.")
_USUAL_TINT = Option("default", "As inherited.")
_TINTS = ("RED", "ORANGE", "YELLOW", "GREEN", "AQUA", "BLUE", "VIOLET", "PINK", "STEEL")


class KindEditorScreen(MenuScreen):
    """The page that edits a kind's components, beside a preview."""

    is_home = True

    def __init__(self, work: Workspace, kind: Composition) -> None:
        title = "New kind" if kind.is_new else f"Kind {kind.name}"
        super().__init__(work.nav, work.services, title)
        self._kind, self._brush = kind, work.brush
        self._preview: Template | None = None
        self._error: KindError | None = None
        self._name = TextField("Name", on_change=self._rename)
        self._finish = Button("Paint with it", self._apply, align="center")
        self._finish_lit = False
        self._keys_shown: set[str] = set()
        self._warnings: list[tuple[str, str]] = []
        self._field_rows = FieldRows(self._changed, self._pick, self._choices)
        self._changed(rebuild=True)

    def key_hints(self) -> list[tuple[str, str]]:
        return [("Ctrl+Enter", "Paint with it"), *super().key_hints()]

    def on_press(self, press: Press) -> bool:
        if is_done := press.key in ("Ctrl+Enter", "Ctrl+S"):
            self._apply()
        return is_done

    def on_pointer(self, pointer: Pointer) -> bool:
        self._finish_lit = self._finish.box.contains(pointer.x, pointer.y)
        return self._finish_lit and self._finish.handle(pointer)

    def leave(self) -> None:
        self._ask_before(super().leave)

    def may_quit(self) -> bool:
        if self._kind.is_modified:
            self.nav.back(to=self)
            self._ask_before(self._drop_and_quit)
        return not self._kind.is_modified

    def draw_body(self, canvas: Canvas, box: Box) -> None:
        side, form = box.centred(500, box.height).split_right(min(150, box.width // 3))
        self.form.draw(canvas, form.split_right(6)[1])
        canvas.panel(side)
        button, rest = side.inset(5).split_bottom(17)
        canvas.pill(button, palette.PANEL_RAISED if self._error else palette.PINE)
        self._finish.draw(canvas, button, self._finish_lit)
        well, rest = rest.split_top(60)
        canvas.pill(well.centred(56, 56), palette.BACKGROUND)
        if self._preview:
            canvas.picture(kind_picture(self.services.sheet, self._preview), well, zoom=3)
        name, rest = rest.split_top(LINE + 4)
        canvas.text(self._kind.name or "no name yet", name, palette.ACCENT, "center")
        if self._error:
            canvas.paragraph(str(self._error), rest, palette.BAD, "center")
        elif self._warnings:
            canvas.paragraph(": ".join(self._warnings[0]), rest, palette.WARNING, "center")
        elif self._preview:
            known = self._kind.document.level_kinds.scope.components
            parts = (part for part in self._preview.parts if part in known)
            canvas.paragraph(", ".join(parts), rest, palette.TEXT_DIM, "center")

    def _all_rows(self) -> list[Widget]:
        rows = list(self._rows())
        if (key := self._stray_key()) is None:
            return rows
        take_out = partial(self._set, tuple(key.split(".")), None, True)
        return [Label(str(self._error), palette.BAD), Button(f"Take out {key}", take_out), *rows]

    def _rows(self) -> Iterator[Widget]:
        kind = self._kind
        self._keys_shown = {""}
        if kind.is_new:
            yield self._name
            yield Choice("For", _PLACES, lambda: _PLACES[kind.for_pack], self._set_place)
        yield Button("Based on", self._pick_parent, lambda: f"{kind.parent or 'nothing'} ▶")
        yield self._error_label("extends")
        yield FieldEditor(self._field("Description", "description"))
        yield self._error_label("description")
        for name in kind.components():
            if name != "Look":
                yield from self._component_rows(EffectList(kind, name))
        yield button_row({"+ Add a component": self._pick_component})
        yield Heading("Look")
        yield from self._fields(EffectList(kind, "Look"), 0)
        ends = {"Paint with it": self._apply}
        if not kind.is_new:
            ends["Delete the kind"] = self._delete
        yield Label("")
        yield button_row(ends)

    def _component_rows(self, effects: EffectList) -> Iterator[Widget]:
        name, count = effects.name, len(effects)
        for index in range(count):
            title = f"{name} {index + 1}" if count > 1 else name
            yield ComponentHeading(title, partial(self._remove, effects, index))
            if index == 0:
                yield Label(summary(effects.component).replace("`", ""))
            yield from self._fields(effects, index)
        yield ErrorLabel(partial(self._warning, name), palette.WARNING)
        if effects.is_effect:
            yield Button(f"  + Another {name}", partial(self._add_another, effects))

    def _fields(self, effects: EffectList, index: int) -> Iterator[Widget]:
        def is_at_fault() -> bool:
            return effects.first_at_fault() == index

        for key in self._field_rows.keys(effects, index):
            yield from self._field_rows.rows(effects, index, key)
            yield self._error_label(f"{effects.name}.{key}", is_at_fault)
        yield self._error_label(effects.name, is_at_fault)

    def _field(self, label: str, key: str, rebuild: bool = False) -> Field:
        """For a key of the kind's own table."""
        put = partial(self._set, (key,), rebuild=rebuild)
        return Field(label, lambda: self._kind.table.get(key), put)

    def _error_label(self, key: str, applies: Callable[[], bool] = lambda: True) -> ErrorLabel:
        self._keys_shown.add(key)
        return ErrorLabel(
            lambda: (
                self._error.cause if self._error and self._error.key == key and applies() else ""
            )
        )

    def _warning(self, component: str) -> str:
        return "\n".join(cause for name, cause in self._warnings if name == component)

    def _stray_key(self) -> str | None:
        """A mistake from the file that no row stands for, such as a misspelt component."""
        key = self._error.key if self._error else ""
        return None if key in self._keys_shown else key

    def _set(self, keys: tuple[str, ...], value: Any, rebuild: bool = False) -> None:
        self._kind.set(*keys, value=value)
        self._changed(rebuild)

    def _changed(self, rebuild: bool = False) -> None:
        stray, self._error = self._stray_key(), None
        self._warnings = []
        try:
            self._preview = self._kind.preview()
            self._warnings = self._kind.warnings(self._preview)
            if problem := problem_with(self.services.sheet, kind_appearance(self._preview)):
                self._error = KindError(self._kind.name, "Look", problem)
        except KindError as error:
            self._error = error
        if rebuild or stray != self._stray_key():
            self.form.set(self._all_rows())

    def _rename(self, name: str) -> None:
        self._kind.name = name.strip().replace(" ", "_")
        self._changed()
        if self._kind.name and (error := self._kind.name_error()):
            raise InputError(error)

    def _set_place(self, place: str) -> None:
        self._kind.for_pack = place == _PLACES[True]
        self._changed()

    def _remove(self, effects: EffectList, index: int) -> None:
        effects.remove(index)
        self._changed(rebuild=True)

    def _add_another(self, effects: EffectList) -> None:
        effects.add()
        self._show_added(f"{effects.name} {len(effects)}")

    def _show_added(self, *titles: str) -> None:
        self._changed(rebuild=True)
        headings = (each for each in self.form.widgets if isinstance(each, ComponentHeading))
        heading = next(each for each in headings if each.text in titles)
        below = self.form.widgets[self.form.widgets.index(heading) + 1 :]
        self.form.focus(next(each for each in below if each.focusable))

    def _pick(self, title: str, options: list[Option], field: Field) -> None:
        def put(option: Option) -> None:
            field.put(None if option in (_NO_PARENT, _USUAL_TILE, _USUAL_TINT) else option.name)
            if title == "Sound":
                self.services.sound.play(option.name)

        current = str(field.get() or field.usual() or "")
        Picker(self.nav, self.services, title, options, put, current).open()

    def _pick_parent(self) -> None:
        kinds = (each for each in self._kinds() if each.name != self._kind.name)
        self._pick("Based on", [_NO_PARENT, *kinds], self._field("", "extends", rebuild=True))

    def _kinds(self) -> list[Option]:
        level_kinds, sheet = self._kind.document.level_kinds, self.services.sheet
        return [kind_option(level_kinds, sheet, name) for name in level_kinds.scope.kinds]

    def _choices(self, what: str) -> list[Option]:
        kind, sheet = self._kind, self.services.sheet
        if what == "kind":
            itself = [Option(kind.name, "This kind.")] * (kind.is_new and not kind.name_error())
            return [
                Option(FLOOR, "Nothing at all.", sheet.tile("floor_2")),
                *itself,
                *self._kinds(),
            ]
        if what == "tile":
            kinds = kind.document.level_kinds.kinds
            names = [name for name in TILES if name in kinds or not _is_frame(name)]
            return [_USUAL_TILE, *(Option(name, "", sheet.tile(name)) for name in sorted(names))]
        options = [_USUAL_TINT]
        if self._preview:
            looks = kind_appearance(self._preview)
            for name in _TINTS:
                tint = "#{:02x}{:02x}{:02x}".format(*getattr(palette, name))
                tinted = picture(sheet, looks._replace(tint=tint))
                options.append(Option(tint, name.lower(), tinted))
        return options

    def _pick_component(self) -> None:
        def add(option: Option) -> None:
            self._kind.add(option.name)
            self._show_added(option.name, f"{option.name} 1")

        options = [
            Option(name, summary(component).replace("`", ""))
            for name, component in self._kind.available().items()
        ]
        Picker(self.nav, self.services, "Add a component", options, add).open()

    def _apply(self) -> None:
        if error := self._kind.name_error():
            self._name.error = error
        for widget in self.form.widgets:
            if isinstance(widget, TextField) and widget.error:
                self.form.focus(widget)
                self.services.sound.play("menu_denied")
                return
        if self._error:
            raise self._error
        self._kind.apply()
        self.nav.back()
        self._brush.take(self._kind.name)

    def _delete(self) -> None:
        self._kind.delete()
        self.nav.back()

    def _ask_before(self, then: Callable[[], None]) -> None:
        if not self._kind.is_modified:
            then()
            return
        choices = [("Go on composing", None), ("Discard", then)]
        message = "Its changes will be lost."
        Dialog(self.nav, self.services, "Discard the kind?", message, choices).open()

    def _drop_and_quit(self) -> None:
        self.nav.back()
        self.nav.quit()


def _is_frame(tile: str) -> bool:
    """Whether a tile is only a part of something: a later frame, a badge or a piece of wall."""
    parts = (*OVERLAYS, "wall_", "mark_", "gone_", "player_", "twin_", "death")
    return tile[-1].isdigit() or tile.startswith(parts)
