"""A built-in system is a mod that ships, and declares what it writes."""

import ast
import inspect
import random
import re
from pathlib import Path

import pytest

import game.mod
from components import Position
from game import load
from game.debugger.rerun import Rerun
from game.levels.load import shipped_files
from game.play.recording import record, stored_wins
from game.play.session import Session
from game.play.snapshot import state_of
from resources.state import Ids
from systems.schedule import BUILT_IN
from tests.systems.test_properties import act, random_level

MANUAL = (Path(__file__).parents[2] / "docs" / "mod-interface.md").read_text(encoding="utf-8")
DOCUMENTED = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", MANUAL))))
OURS = re.compile(r"^from (components|resources|systems)[\w.]* import", re.MULTILINE)


def source_of(system):
    return inspect.getsource(inspect.getmodule(system))


def shipped_wins(mods=()):
    levels = (level for file in shipped_files() for level in load(file, mods))
    return [(level, stored_wins(level)[0]) for level in levels]


@pytest.fixture(scope="module")
def copies(tmp_path_factory):
    """Every built-in system as a mod's file, which imports from `game.mod` alone."""
    folder = tmp_path_factory.mktemp("copies")
    for system in BUILT_IN:
        text = OURS.sub("from game.mod import", source_of(system))
        text += f"\ndef register(registry):\n    registry.system({system.__name__})\n"
        (folder / f"my_{system.name}.py").write_text(text, encoding="utf-8")
    return sorted(folder.iterdir())


def test_copies_of_the_built_in_systems_play_every_shipped_win_alike(copies):
    for (ours, win), (theirs, _) in zip(shipped_wins(), shipped_wins(copies), strict=True):
        assert set(theirs.catalogue.systems.values()).isdisjoint(BUILT_IN)
        state = state_of(win.replay(theirs).world)
        assert state["status"] == "won", ours.title
        assert state == state_of(win.replay(ours).world), ours.title


@pytest.mark.parametrize("system", BUILT_IN, ids=lambda system: system.name)
def test_a_built_in_system_uses_only_what_the_manual_offers(system):
    owners = {"world", "pipeline", "grid", "plan", "step", "intent", "refusal", "event", "rules"}
    used = {
        node.attr
        for node in ast.walk(ast.parse(source_of(system)))
        if isinstance(node, ast.Attribute)
        and ast.unparse(node.value).rpartition(".")[2] in owners | {"timing", "difficulty"}
    }
    overridden = vars(system).keys() & vars(game.mod.System).keys()
    assert {name for name in used | overridden if not name.startswith("__")} <= DOCUMENTED


def test_the_manual_has_every_name_that_mods_are_offered():
    catalogue = shipped_wins()[0][0].catalogue
    in_the_reference = catalogue.components.keys() - catalogue.hidden
    assert set(game.mod.__all__) - in_the_reference <= DOCUMENTED


def undeclared_writes(level, recording):
    """Spawning or destroying a whole entity is not a write of each of its components."""
    for journal in Rerun(level, recording).ticks():
        whole = {
            (change.system, change.entity)
            for change in journal
            if change.component is Position and change.field is None
        }
        for system, entity, component, field, *_ in journal:
            if component is Ids or (field is None and (system, entity) in whole):
                continue
            if not issubclass(component, tuple(level.catalogue.systems[system].writes)):
                yield system, component.__name__


def test_systems_declare_all_that_they_write_in_the_shipped_wins():
    assert {each for win in shipped_wins() for each in undeclared_writes(*win)} == set()


@pytest.mark.parametrize(("pace", "ticks"), [("turns", 30), ("realtime", 400)])
def test_systems_declare_all_that_they_write_in_random_games(pace, ticks):
    draw, undeclared = random.Random(0), set()
    for _ in range(60):
        session = Session(random_level(draw, pace))
        for _ in range(ticks):
            act(session, draw)
        undeclared.update(undeclared_writes(session.level, record(session)))
    assert undeclared == set()
