from dataclasses import dataclass

import pytest

from components import Admits, Mass, Portal, Position, Pushable, Velocity
from game.debugger.queries import public_components
from game.debugger.wording import parse_edit, show_field
from game.levels.fields import checked
from game.play.interventions import Edit
from game.play.session import Session
from game.play.snapshot import board_text, state_of
from resources.catalogue import field_names
from resources.errors import InputError
from resources.journal import CELL
from tests.boards import level
from tests.debugger.meddling import meddled_game


@dataclass(frozen=True)
class Odd:
    lit: bool = False
    rate: float = 0.5
    route: tuple[tuple[int, int], ...] = ()
    sizes: tuple[int, ...] | None = None


@pytest.mark.parametrize(
    ("component", "field", "text", "values"),
    [
        (Mass, "weight", " 12 ", {"weight": 12}),
        (Velocity, "direction", "up", {"direction": "up"}),
        (Portal, "channel", "7", {"channel": "7"}),
        (Portal, "channel", "a, b", {"channel": "a, b"}),
        (Pushable, "directions", "left, up", {"directions": ["left", "up"]}),
        (Pushable, "directions", '["down"]', {"directions": ["down"]}),
        (Admits, "only", "", {"only": []}),
        (Position, CELL, "3 4", {"x": 3, "y": 4}),
        (Odd, "lit", "true", {"lit": True}),
        (Odd, "rate", "1.5", {"rate": 1.5}),
        (Odd, "route", "[1, 2], [3, 4]", {"route": [[1, 2], [3, 4]]}),
        (Odd, "sizes", "1, 2", {"sizes": [1, 2]}),
    ],
)
def test_values_are_typed_plainly(component, field, text, values):
    assert parse_edit(component, field, text) == values


def test_every_value_reads_back_as_it_is_shown():
    world = Session(level("P", mods=["sticky", "magnet", "bomb"])).world
    samples = [world.catalogue.components[name]() for name in public_components(world)]
    for sample in [*samples, Odd(True, 2.0, ((1, 2),), (3,))]:
        for field in field_names(type(sample)):
            values = parse_edit(type(sample), field, show_field(sample, field))
            assert checked(type(sample), values) == {field: getattr(sample, field)}


@pytest.mark.parametrize(
    ("component", "field", "text", "cause"),
    [
        (Mass, "weight", "heavy", "expected a whole number"),
        (Mass, "weight", "1.5", "expected a whole number"),
        (Mass, "weight", "true", "expected a whole number"),
        (Mass, "weight", "-1", ">= 0"),
        (Mass, "weight", "9" * 5000, "does not fit"),
        (Mass, "weight", "[" * 3000, "does not fit"),
        (Velocity, "speed", "401", "<= 400"),
        (Pushable, "directions", "left, upp", "the nearest is 'up'"),
        (Position, CELL, "3", "two numbers"),
    ],
    ids=lambda each: str(each)[:20],
)
def test_text_that_does_not_fit_is_refused(component, field, text, cause):
    with pytest.raises(InputError, match=cause):
        parse_edit(component, field, text)


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (Edit(2, "Position", {"x": 4}), "from 0 to 3"),
        (Edit(2, "Position"), "needs a Position"),
        (Edit(2, "Solid"), "Block needs Solid"),
        (Edit(2, "Becomes", {"kind": "pitt"}), "the nearest is 'pit'"),
        (Edit(2, "Kind", {"name": "x"}), "bookkeeping"),
        (Edit(9, "Mass", {}), "no entity 9"),
    ],
)
def test_an_edit_that_does_not_fit_the_game_changes_nothing(edit, cause):
    session = Session(level("P+ @"))
    before = state_of(session.world)
    with pytest.raises(InputError, match=cause):
        session.intervene(edit)
    assert (state_of(session.world), session.assisted) == (before, False)


@pytest.mark.parametrize(
    ("edit", "board"),
    [
        (Edit(2, "Mass", {"weight": 2}), "P+``#"),
        (Edit(2, "Pushable"), "P+``#"),
        (Edit(2, "Glides", {}), "`P`+#"),
        (Edit(2, "Position", {"x": 3}), "`P`+#"),
    ],
)
def test_a_block_behaves_as_edited_at_once(edit, board):
    session = Session(level("P+  #", strength=1))
    session.intervene(edit)
    session.move("r")
    assert board_text(session.world, session.level).replace(" ", "`") == board


@pytest.mark.parametrize(("pace", "games", "ticks"), [("turns", 50, 30), ("realtime", 12, 150)])
def test_no_edit_breaks_a_game(pace, games, ticks):
    for seed in range(1000, 1000 + games):
        session, _ = meddled_game(seed, pace, ticks, meddles=20)
        assert len(state_of(session.world)["entities"]) == len(session.world.cells)
        assert board_text(session.world, session.level) is not None
