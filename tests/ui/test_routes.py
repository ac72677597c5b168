"""Every destination leads to a screen."""

import pytest

from game.bot import Bot
from game.levels.campaign import whole_path
from game.play.recording import Recording
from game.play.session import Session
from game.ui.shell import destinations as to
from tests.ui.samples import PUZZLE


@pytest.mark.parametrize("destination", to.Destination.__subclasses__(), ids=lambda d: d.__name__)
def test_every_destination_has_a_route(ui, destination):
    file = ui.services.library.open(ui.write(PUZZLE))
    (level,) = file.levels
    arguments = {
        to.PlayLevel: (file, 0),
        to.PlayStop: (whole_path()[0],),
        to.WorldCard: (whole_path()[0],),
        to.PlayArcade: ([level],),
        to.Playtest: (Session(level),),
        to.Replay: (file, level, Recording(moves="rrr")),
        to.WatchBot: (file, 0, Bot(ui.write("def play(game): return 'r'", ".py"))),
    }
    ui.app.push(destination(*arguments.get(destination, ())))
    ui.wait()
    assert len(ui.app.screens) == 2
    assert ui.texts()


def test_a_destination_without_a_route_leaves_the_stack_as_it_was(ui):
    with pytest.raises(LookupError, match="has no route"):
        ui.app.push(to.Destination())
    assert len(ui.app.screens) == 1
