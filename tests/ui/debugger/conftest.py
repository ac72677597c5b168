import pytest

from tests.boards import level_text


@pytest.fixture
def debug(ui):
    """Opens a board with the debugger showing, and gives its play screen."""

    def start(board, **options):
        play = ui.play(level_text(board, **options))
        ui.press("F1")
        ui.draw()
        return play

    return start
