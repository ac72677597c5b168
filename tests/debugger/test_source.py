"""Source, the line that refuses, and tracebacks: for built-in systems and for mods."""

import sys
from pathlib import Path

import pytest

from game import load
from game.debugger.source import failure_of, path_of, place_of_class
from game.debugger.stepping import Stepper, refusing_line
from game.mod import System
from game.play.session import Session
from resources.errors import ModError
from systems.schedule import BUILT_IN
from tests.boards import level
from tests.zips import write_zip

ROOT = Path(__file__).parents[2]
MOD = """\
from game.mod import System, Veto

def reason(step):
    if step.direction == "down":
        return Veto("not down", step.origin)
    return 1 / (step.target - 1) and None

class Fussy(System):
    name = "fussy"

    def veto(self, plan, step):
        if step.direction == "left":
            return "not left"
        if step.direction == "up":
            return True
        return reason(step)

def register(registry):
    registry.system(Fussy)
"""


@pytest.fixture
def mod(tmp_path):
    path = tmp_path / "fussy.py"
    path.write_text(MOD, encoding="utf-8")
    return path


def refused(session, moves):
    """The line that refuses the last move, as the Why not tab and as the Step tab find it."""
    for letter in moves:
        session.move(letter)
    place, log = refusing_line(session, session.world.refusal), Stepper(session).log
    assert [entry.place for entry in log.entries if entry.refusal is log.refusal] == [place]
    return place


@pytest.mark.parametrize("system", BUILT_IN, ids=lambda system: system.name)
def test_each_built_in_system_has_its_file_and_line(system):
    place = place_of_class(system)
    path = path_of(place, level("P"))
    assert path == system.__module__.replace(".", "/") + ".py"
    assert place.text == (ROOT / path).read_text(encoding="utf-8")
    assert place.code.startswith(f"class {system.__name__}(")


@pytest.mark.parametrize(
    ("board", "moves", "file", "code"),
    [
        ("P# @", "r", "collision.py", 'return Veto("a wall is in the way"'),
        ("PD @", "r", "collision.py", 'return Veto(f"the {'),
        ("P1  @", "rr", "countdown.py", 'return "this block has no moves left"'),
        ("P+++ @", "r", "push_chain.py", 'return Veto(f"weight {weight} is more'),
        ("P @", "l", "pipeline.py", '"the board ends here"'),
        ("P>v@/ ^< ", "r", "sliding.py", "Refusal("),
    ],
)
def test_a_refusal_leads_to_the_line_that_gave_its_reason(board, moves, file, code):
    place = refused(Session(level(board, strength=2)), moves)
    assert (Path(place.file).name, code in place.code) == (file, True), place.code
    assert sys.getprofile() is None


@pytest.mark.parametrize(("move", "line"), [("l", 13), ("u", 15), ("d", 5)])
def test_a_mods_refusal_leads_to_its_line_even_in_a_helper(mod, move, line):
    assert refused(Session(level("   / P /  @", [mod])), move).label == f"fussy.py:{line}"


def test_a_real_time_refusal_leads_to_its_line():
    session = Session(level("P+# @", pace="realtime"))
    session.steer("right")
    session.run(3)
    assert "a wall is in the way" in refusing_line(session, session.world.refusal).code


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_each_game_shows_the_code_that_it_runs_whatever_the_file_says_now(mod, encoding, newline):
    old = level("P @", [mod])
    mod.write_text(f"# Déjà vu\n\n{MOD}", encoding=encoding, newline=newline)
    new = level("P @", [mod])
    mod.unlink()
    places = [place_of_class(each.catalogue.systems["fussy"]) for each in (old, new)]
    assert [(p.line, p.code) for p in places] == [(n, "class Fussy(System):") for n in (8, 10)]
    assert places[1].text == f"# Déjà vu\n\n{MOD}"


def test_a_mod_in_a_zip_is_named_by_the_zip(tmp_path):
    pack = 'requires = ["fussy"]\n[[level]]\nmap = "# P @#"\n'
    path = write_zip(tmp_path / "pack.zip", {"pack.toml": pack, "mods/fussy.py": MOD})
    (zipped,) = load(path, allow_python=True)
    place = refused(Session(zipped), "l")
    assert (path_of(place, zipped), place.code) == ("pack.zip/mods/fussy.py", 'return "not left"')


def test_a_system_with_no_file_has_no_text():
    names = {"System": System, "__name__": "typed_in"}
    exec("class Typed(System):\n    name = 'typed'\n    def process(self): pass", names)
    place = place_of_class(names["Typed"])
    assert (place.name, place.text, place.code) == ("Typed", "", "")


def test_a_traceback_runs_from_the_tick_to_the_line_that_raised(mod):
    session = Session(level("P @", [mod]))
    with pytest.raises(ModError) as raised:
        session.move("r")
    failure, log = failure_of(raised.value), Stepper(session).log
    assert failure == log.failure
    assert failure.message == "ZeroDivisionError: division by zero"
    assert failure.frames[0].name == "Simulation.step"
    assert [frame.label for frame in failure.frames[-2:]] == ["fussy.py:16", "fussy.py:6"]
    assert (log.entries[-1].phase, log.entries[-1].place.line) == ("error", 6)
