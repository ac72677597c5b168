import pytest

from game.ui.shell.destinations import Edit


@pytest.fixture
def edit(ui):
    """Open the editor on a file with this text, or on a new pack."""

    def open_editor(text=None):
        ui.app.push(Edit(text and ui.write(text)))
        ui.draw()
        return ui.screen

    return open_editor
