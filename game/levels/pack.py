"""`LoadedPack`: the mods, systems and kinds that the levels of one file share."""

import os
from collections.abc import Iterable
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from game.formats.draft import Legend, Pack, Table
from game.formats.reading import read_file
from game.formats.toml.native import LEVEL_KEYS, PACK_KEYS
from game.levels import digits
from game.levels.bundle import Bundle
from game.levels.fields import FieldError, checked, field_types
from game.levels.kinds import KindScope, Source
from game.levels.mod_code import ModRunner
from game.levels.mods import ModLike, definitions
from game.levels.registry import Registry
from game.levels.requirements import Requirements, source_of
from resources.catalogue import FLOOR, Catalogue, display_of, requirements
from resources.errors import LevelError, unknown
from resources.files import DATA
from resources.rules import Rules
from resources.state import RESOURCES
from systems.engine.ordering import in_order

_SYMBOLS = {" ": (FLOOR,), "*": ("goal", "crate"), **digits.LEGEND}
_OTHER_KEYS = (*PACK_KEYS, *LEVEL_KEYS)


@cache
def _built_in_pack() -> Pack:
    return read_file(DATA / "kinds.toml", format="native")


@lru_cache(maxsize=2)
def _built_in_scope(components: tuple[type, ...]) -> KindScope:
    """A scope never changes, so loads with the same components can share it."""
    by_name = {component.__name__: component for component in components}
    listable = {name: each for name, each in by_name.items() if not display_of(each).hidden}
    listable.pop("Position", None)  # The map gives that.
    built_in = definitions(_built_in_pack().kinds, Source("kinds.toml"))
    return KindScope(listable, by_name, symbols=_SYMBOLS).with_kinds(built_in)


def checked_settings(settings: Table, source: Source) -> dict[str, Any]:
    """The settings as the types of `Rules`, or a LevelError that names the wrong one."""
    for key in (key for key in settings if key not in field_types(Rules)):
        if key in PACK_KEYS:
            raise source.error(key, "it belongs to the pack: put it above the first [[level]]")
        raise source.error(key, unknown("setting", key, (*field_types(Rules), *_OTHER_KEYS)))
    try:
        return checked(Rules, settings, "setting")
    except FieldError as error:
        raise source.error(error.key, error.cause) from None


class LoadedPack:
    """A pack with its mods run, and its kinds flattened over theirs and the built-ins."""

    def __init__(
        self,
        pack: Pack | None = None,
        name: str = "",
        folder: Path | None = None,
        mods: Iterable[ModLike] = (),
        bundle: Bundle | None = None,
    ) -> None:
        if isinstance(mods, str | os.PathLike) or callable(mods):
            mods = [mods]
        self.pack = pack = pack or Pack("native", ())
        self.bundle = bundle  # The zip that it came from.
        self.source = Source(name, bundle.folder if bundle else folder, pack.key_lines)
        needed = Requirements(mods, pack, self.source, bundle).mods
        registry = Registry()
        runner = ModRunner(registry)
        for mod, data in needed.items():
            if data is None:
                runner.run(mod)
            else:
                registry._kinds += definitions(data.kinds, source_of(mod, data))
        self.mods, self.mod_files, self.mod_kinds = tuple(needed), runner.files, registry._kinds
        self.mod_globals = runner.globals()
        self._systems = {system.name: system for system in in_order(registry._systems.values())}
        self._actions, self.wins = registry._actions, registry._wins
        self._check_registered(registry._components)

        components = dict(sorted(registry._components.items()))
        self.modded = _built_in_scope(tuple(components.values())).with_kinds(registry._kinds)
        self.scope = self.modded.with_kinds(definitions(pack.kinds, self.source))
        checked_settings(pack.settings, self.source)

    @property
    def sheets(self) -> Path | None:
        """Where its zip keeps tile sheets."""
        return self.bundle.folder / "sheets" if self.bundle else None

    def scope_with(self, pack_legend: Legend) -> KindScope:
        """What lies beneath a level's own kinds and legend."""
        return self.scope.with_legend(pack_legend, self.source, self.pack.kinds)

    def catalogue(self, scope: KindScope | None = None) -> Catalogue:
        scope = scope or self.scope
        rules = self._systems, self.mod_files, self._actions, self.wins
        return Catalogue(scope.replacements, scope.kinds, *rules)

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process loads the same mods for itself. Each level brings its own draft."""
        mods = [mod.origin for mod in self.mods]
        pack = replace(self.pack, drafts=())
        return LoadedPack, (pack, self.source.name, self.source.folder, mods, self.bundle)

    def _check_registered(self, components: dict[str, type]) -> None:
        known = {*components, "object", *(resource.__name__ for resource in RESOURCES)}
        users = {f"component {name}": requirements(each) for name, each in components.items()}
        for name, system in self._systems.items():
            users[f"system {name!r}"] = (*system.needs, *system.reads, *system.writes)
        for user, used in users.items():
            for component in used:
                if (name := getattr(component, "__name__", repr(component))) not in known:
                    raise LevelError(f"{user}: {unknown('component', name, components)}")
