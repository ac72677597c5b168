"""Which mod each name in `requires` means. Python is chosen only if it is ours or was agreed to."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path

from game.formats.draft import Pack
from game.formats.reading import read_file
from game.levels.bundle import Bundle
from game.levels.kinds import Source
from game.levels.mods import (
    FIRST_SHIPPED,
    SHIPPED,
    SUFFIXES,
    Mod,
    ModLike,
    available_mods,
    find_mod,
    mods_around,
    own_mods,
    shipped_mods,
)
from resources.errors import LevelError, unknown
from resources.files import DATA

_MOST_GUESSES = 5  # Finding the nearest name is slow.
_MOST_ABSENT = _DEEPEST = 100


class MissingMods(LevelError):
    """A pack needs mods that are not there, or that the user has not agreed to."""

    absent: tuple[str, ...] = ()
    at_hand: Mapping[str, Mod] = {}  # Those that only need enabling, by what `--mod` would take.
    bundle: Bundle | None = None  # A zip whose code needs consent.

    @property
    def can_be_mended(self) -> bool:
        return bool(self.at_hand or self.bundle)


class Requirements:
    """The mods that were named and those that a pack requires, in the order to load them."""

    def __init__(
        self, wanted: Iterable[ModLike], pack: Pack, source: Source, bundle: Bundle | None = None
    ) -> None:
        self.mods: dict[Mod, Pack | None] = {}  # Each after those it requires, with its TOML.
        self._source, self._bundle = source, bundle
        self._zipped = bundle.mods() if bundle else {}
        self._started: list[Mod] = []
        self._absent: dict[str, Source] = {}
        self._at_hand: dict[str, tuple[Mod, Source]] = {}
        self._unagreed: list[str] = []
        self._named = [find_mod(mod) for mod in wanted]
        self._fixed = self._fixed_for(pack)
        for mod in self._named:
            if self._fixed.get(mod.name, mod).origin == mod.origin:
                self._add(mod)
        self._require(pack, source)
        if self._absent or self._at_hand or self._unagreed:
            raise self._refusal()

    def _fixed_for(self, pack: Pack) -> dict[str, Mod]:
        """The mods that this pack was made for, whatever else has their names."""
        is_ours = self._source.folder and self._source.folder.is_relative_to(DATA)
        fixed, waiting, seen = {}, list(pack.requires), set()
        while waiting:
            if (required := waiting.pop()) in seen:
                continue
            seen.add(required)
            name = required.removeprefix(SHIPPED)
            means_ours = name != required or self._bundle or (is_ours and name not in FIRST_SHIPPED)
            mod = self._zipped.get(required) or (self._shipped.get(name) if means_ours else None)
            if mod:
                is_hidden = mod.is_shipped and name not in FIRST_SHIPPED and name in self._own
                is_qualified = is_hidden or name != required
                fixed[name] = Mod(SHIPPED + name, mod.origin) if is_qualified else mod
                waiting += () if mod.is_shipped else _requires_of(mod)
        return fixed

    def _require(self, pack: Pack, source: Source) -> None:
        for name in pack.requires:
            if mod := self._meaning(name, source):
                self._add(mod)

    def _meaning(self, name: str, source: Source) -> Mod | None:
        """None if it is missing, which is noted."""
        if mod := self._fixed.get(name.removeprefix(SHIPPED)):
            return mod
        for mod in (*self._started, *reversed(self._named)):
            if mod.name == name:
                return mod
        if name in self._own and name not in FIRST_SHIPPED:
            mod = self._own[name]
            if not mod.is_python or name in self._enabled:
                return mod
            self._at_hand[name] = mod, source
        elif mod := self._shipped.get(name.removeprefix(SHIPPED)):
            return mod
        elif Path(name).name != name or Path(name).suffix in SUFFIXES:
            raise source.error("requires", f"a mod is required by name, never by path: {name!r}")
        elif paths := [
            path for path in map(Path, self._enabled) if path.suffix and path.stem == name
        ]:
            return find_mod(paths[0])
        elif (mod := self._nearby.get(name)) and name not in _requires_of(mod):
            # One that requires its own name is a file of levels, named after the mod that it shows.
            if mod.file not in self._at_hand:
                self._at_hand[mod.file] = mod, source
                for each in _requires_of(mod) if len(self._at_hand) < _DEEPEST else ():
                    self._meaning(each, source)
        else:
            self._absent[name] = source
            if len(self._absent) > _MOST_ABSENT:
                raise source.error("requires", f"needs over {_MOST_ABSENT} mods that are missing")
        return None

    def _add(self, mod: Mod) -> None:
        if any(mod.origin == each.origin for each in self._started):
            return
        if len(self._started) - len(self.mods) > _DEEPEST:
            cause = f"mods require each other past the limit of {_DEEPEST} deep"
            raise self._source.error("requires", cause)
        self._started.append(mod)
        pack = None
        if not mod.is_python:
            pack = read_file(mod.file, format="native")
            self._require(pack, source_of(mod, pack))
        elif self._bundle and self._bundle.holds(mod) and not self._bundle.may_run:
            self._unagreed.append(mod.name)
        self.mods[mod] = pack

    def _refusal(self) -> MissingMods:
        causes = []
        if absent := list(self._absent):
            guesses = [unknown("mod", name, available_mods()) for name in absent[:_MOST_GUESSES]]
            guesses += (repr(name[:80]) for name in absent[_MOST_GUESSES:])
            many = len(absent) > 1
            what = f"{len(absent)} mods that are" if many else "a mod that is"
            files = "their files" if many else "its file"
            causes.append(f"needs {what} missing: {', '.join(guesses)}. Pass {files} with --mod")
        for flag, (mod, _) in self._at_hand.items():
            if flag == mod.name:
                advice = "which is Python code: enable it in the Mods menu, or pass"
            else:
                advice = "which lies near it: enable it in the window, or pass"
            causes.append(f"needs the mod {mod.name!r}, {advice} --mod {flag}")
        if self._unagreed:
            causes.append(
                f"needs Python code from the zip ({', '.join(self._unagreed)}), which can do "
                "whatever a program can. If you trust it, agree in the window, or pass "
                "--allow-python (to `load`, allow_python=True)"
            )
        sources = [*self._absent.values(), *(source for _, source in self._at_hand.values())]
        source = next(iter(sources), self._source)
        error = MissingMods(str(source.error("requires", ". It also ".join(causes))))
        error.absent = tuple(absent)
        error.at_hand = {flag: mod for flag, (mod, _) in self._at_hand.items()}
        error.bundle = self._bundle if self._unagreed else None
        return error

    @cached_property
    def _shipped(self) -> dict[str, Mod]:
        return shipped_mods()

    @cached_property
    def _own(self) -> dict[str, Mod]:
        return own_mods()

    @cached_property
    def _nearby(self) -> dict[str, Mod]:
        folder = self._source.folder
        return mods_around(folder, Path(self._source.name).absolute()) if folder else {}

    @cached_property
    def _enabled(self) -> tuple[str, ...]:
        from game.saves.settings import SettingsStore  # Few loads get here, and it is slow.

        return SettingsStore().current.mods


def _requires_of(mod: Mod) -> tuple[str, ...]:
    """A mod that cannot be read says so when it is loaded."""
    try:
        return () if mod.is_python else read_file(mod.file, "native").requires
    except LevelError:
        return ()


def source_of(mod: Mod, pack: Pack) -> Source:
    return Source(mod.file, Path(mod.file).parent, pack.key_lines)
