import pytest


@pytest.fixture
def edit(ui):
    """Open the editor on a file with this text, or on a new pack."""

    def open_editor(text=None):
        from game.ui.editor.screen import EditorScreen

        ui.app.push(EditorScreen(ui.app, text and ui.write(text)))
        ui.draw()
        return ui.screen

    return open_editor
