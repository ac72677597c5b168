"""`chompoban check` names each mistake at the line marked `# here`, and passes what is sound."""

import json
import textwrap

import pytest

from game.cli import main
from resources.files import DATA
from tests import boards

BOARD = "########/#P + . #/# .+ @ #/#   .@ #/########"
HEAD = """\
import functools, random, time
from dataclasses import dataclass
import esper
from game.mod import *

@dataclass(frozen=True)
class Marks:
    cells: tuple[int, ...] = ()

SEEN = set()
total = 0
BOOM = "boom"

class Rule(System):
    name = "rule"
"""
FOOT = """
def register(registry):
    registry.component(Marks)
    registry.system(Rule)
"""

MISTAKES = {
    "the nearest is 'process'": "def proces(self): pass  # here",
    "unknown hook 'on_move'": "def on_move(self, plan): pass  # here",
    "the nearest is 'needs'": "need = (Block,)  # here",
    "the nearest is 'hears'": "hear = ('pellet',)  # here\nhears = ('won',)",
    "the nearest is 'pellet'": "hears = ('pelet',)  # here\ndef hear(self, event): pass",
    "unknown event 'landed'": "hears = ('landed',)  # here\ndef hear(self, event): pass",
    "list its events in `hears`": "def hear(self, event): pass  # here",
    "without a `hear(self, event)`": "hears = ('pellet',)  # here",
    "`def veto(self, plan, step)`": "needs = (Marks,)\ndef veto(self, plan): pass  # here",
    "cannot `yield`": "def process(self):  # here\n    yield",
    "True refuses": "def veto(self, plan, step):\n    return True  # here",
    "False allows": "def veto(self, plan, step):\n    if step.entity: return False  # here",
    "`expand` cannot refuse": "def expand(self, plan, step):\n    return 'no'  # here",
    "`veto` changes Tally": "def veto(self, plan, step):\n    self.world.award(1)  # here",
    "`expand` changes Marks": """
        def expand(self, plan, step):
            self.mark(step.entity)
        def mark(self, entity):
            self.world.add(entity, Marks())  # here""",
    "`route` raises 'boom'": "def route(self, plan, step):\n    self.world.emit(BOOM)  # here",
    "in `self.moves`": """
        def setup(self):
            self.moves = 0
        def react(self, plan):
            if len(plan.steps) > 1:
                self.moves += 1  # here""",
    "in `Rule.log`": "log = []\ndef process(self):\n    self.log.append(1)  # here",
    "in `SEEN`": "def react(self, plan):\n    SEEN.add(plan.steps[0].target)  # here",
    "in `total`": "def process(self):\n    global total\n    total += 1  # here",
    "in `world.mine`": "def process(self):\n    self.world.mine = self.world.tick  # here",
    "default argument of `process`": "def process(self, seen=[]):\n    seen.append(1)  # here",
    "`random.random` will not": "def process(self):\n    random.random()  # here",
    "`time.time` will not": "def process(self):\n    time.time()  # here",
    "Marks.cells is given a list": """
        def react(self, plan):
            self.world.add(plan.steps[0].entity, Marks([1]))  # here""",
    "Marks of entity": """
        def react(self, plan):
            esper.add_component(plan.steps[0].entity, Marks())  # here""",
    "changes the walls behind": "def process(self):\n    self.world.grid.walls[0] = 0  # here",
    "`random.choice` will": "def process(self):\n    import random\n    random.choice([1])  # here",
    "defines it again": "def process(self): pass  # here\ndef process(self): pass",
    "`veto` never refuses": "def veto(self, plan, step):  # here\n    print('no')",
    "the nearest is 'push'": "def expand(self, plan, step):\n    step.cause == 'pushed'  # here",
    "unknown direction 'r'": "def expand(self, plan, step):\n    step.direction == 'r'  # here",
    "the nearest is 'won'": "hears = ('won',)\ndef hear(self, e):\n    e.name == 'win'  # here",
    "the kind's `name`": "def process(self):\n    self.world.kind_of(1) == 'crate'  # here",
    "named but not called": "def process(self):\n    self.world.award  # here",
    "goes nowhere": "def process(self):\n    if self.world.tick:\n        'no'  # here",
    "is not stored": "def process(self):\n    Marks((1,))  # here",
    "raised ZeroDivisionError": "def process(self):\n    1 / (5 - self.world.tick)  # here",
}


@pytest.fixture
def check(tmp_path, capsys):
    def run(body=None, level=None, *flags, foot=FOOT):
        (pack := tmp_path / "pack.toml").write_text(level or boards.level_text(BOARD, pace="turns"))
        mod = HEAD + textwrap.indent(textwrap.dedent(body or ""), "    ") + "\n" + foot
        (tmp_path / "rule.py").write_text(mod)
        mods = ["--mod", str(tmp_path / "rule.py")] if body is not None else []
        status = main(["check", str(pack), "--json", "--games", "2", *mods, *flags])
        found = json.loads(capsys.readouterr().out.splitlines()[-1])["findings"]
        marked = [n for n, line in enumerate(mod.splitlines(), 1) if line.endswith("# here")]
        return status, [each for each in found if not each["is_note"]], marked

    return run


@pytest.mark.parametrize("words", MISTAKES)
def test_a_mistake_is_named_with_its_line(check, words):
    status, found, marked = check(MISTAKES[words])
    named = [(each["file"][-7:], each["line"]) for each in found if words in each["text"]]
    assert (status, named) == (1, [("rule.py", *marked)]), found


def test_state_on_self_is_found_in_real_time_too(check):
    level = boards.level_text(BOARD, pace="realtime")
    status, found, marked = check(MISTAKES["in `self.moves`"], level)
    assert (status, [each["line"] for each in found]) == (1, marked)


def test_a_sound_mod_has_no_findings(check):
    body = """
        hears = (BOOM, "pellet")
        LIMIT = 3
        def setup(self):
            self.tally = self.world.resource(Tally)
        def veto(self, plan, step):
            return len(plan.steps) > self.LIMIT and "too long"
        def react(self, plan):
            print("moved", random.Random(self.world.tick).random())
            self.world.emit(BOOM, plan.steps[0].entity)
        def hear(self, event):
            self.note(event)
        def note(self, event):
            if event.name == BOOM:
                self.world.add(event.entity, Marks((self.tally.moves,)))"""
    assert check(body)[:2] == (0, [])


def test_decorators_caches_and_spare_helpers_are_no_mistakes(check):
    body = """
        def with_world(hook):
            return functools.wraps(hook)(lambda self, plan, step: hook(self, self.world, step))
        @with_world
        def veto(self, world, step):
            return "the edge" if step.target % self.width == 0 else None
        @functools.cached_property
        def width(self):
            return self.world.grid.width
        def reset(self, entity):
            self.world.remove(entity, Marks)"""
    assert check(body)[:2] == (0, [])


def test_a_hook_outside_its_class_and_a_field_with_no_type(check):
    foot = f"""
def veto(self, plan, step): return "no"  # here
@dataclass(frozen=True)
class Battery:
    MOST = 3
    charge = 2  # here
{FOOT}    registry.component(Battery)"""
    _, found, marked = check("", foot=foot)
    assert [each["line"] for each in found] == marked


def test_a_system_that_is_never_registered(check):
    status, found, _ = check("", foot="def register(registry): pass")
    assert status == 1
    assert "registry.system(Rule)" in found[0]["text"]


def test_state_that_no_line_shows_is_caught_by_the_replay(check):
    body = "def process(self):\n    self.world.award(next(NUMBERS))"
    status, found, _ = check(body, foot=f"NUMBERS = iter(range(10**6))\n{FOOT}")
    assert status == 1
    assert "gets Tally wrong, with --seed 0 --moves" in found[0]["text"]


def test_a_signal_that_no_mod_sends(check):
    kinds = '[kind.bell]\nsymbol = "b"\nBecomes = { when = "signal", signal = "bom" }'
    level = boards.level_text("#P.b#", kinds, pace="turns")
    status, found, _ = check("def process(self):\n    self.world.emit(BOOM)", level)
    assert status == 1
    assert "the nearest is 'boom'" in found[0]["text"]


def test_an_unknown_tile(check):
    level = boards.level_text("#P.b#", '[kind.bell]\nsymbol = "b"\nLook = { tile = "crat" }')
    (finding,) = check(None, level)[1]
    assert "'crate'" in finding["text"]
    assert "Look" in level.splitlines()[finding["line"] - 1]


def test_the_editors_findings_are_at_their_rows(check):
    level = boards.level_text("#####/#P+@#/#####/#.  #/#####", pace="turns")
    status, (finding,), _ = check(None, level)
    assert (status, finding["text"]) == (1, "level 1: 1 pellet is out of reach (at 1, 3)")
    assert level.splitlines()[finding["line"] - 1] == "#.``#"


def test_the_moves_of_a_crash_bring_it_about_again(check, tmp_path, capsys):
    _, (finding,), _ = check(MISTAKES["raised ZeroDivisionError"])
    flags = finding["text"].partition(", with ")[2].replace("'", "").split()[:4]
    assert main(["run", str(tmp_path / "pack.toml"), "--mod", finding["file"], *flags]) == 2
    assert "ZeroDivisionError" in capsys.readouterr().err


def test_bad_input_exits_with_2(tmp_path, capsys):
    (mod := tmp_path / "bad.py").write_text("def register(:")
    assert main(["check", str(tmp_path / "none.toml")]) == 2
    assert main(["check", str(DATA / "levels" / "02-crates.toml"), "--mod", str(mod)]) == 2
    assert "bad.py:1" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["95-mods", "96-recipes"])
def test_the_shipped_mods_are_sound(name, capsys):
    assert main(["check", str(DATA / "levels" / f"{name}.toml"), "--games", "1"]) == 0
    assert capsys.readouterr().out.endswith("checked: no findings\n")
