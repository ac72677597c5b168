"""Shorthand for editing tests."""

from game.editor import painting, shapes
from game.editor.opening import open_document
from tests.boards import level_text


def opened(folder, text, name="pack.toml", **options):
    path = folder / name
    path.write_bytes(text.encode() if isinstance(text, str) else text)
    return open_document(path, **options)


def document_of(folder, board, mods=(), **settings):
    return opened(folder, level_text(board, **settings), mods=mods).document


def put(document, point, *names):
    for name in names:
        painting.paint(document, shapes.runs_of([point]), name)


def contents(level):
    """Everything about a level that play depends on."""
    stacks = {
        cell: sorted((kind.name, _parts(kind)) for kind in stack) for cell, stack in level.stacks()
    }
    return level.title, level.width, level.height, level.rules, level.error is None, stacks


def _parts(kind):
    return sorted(
        (part.__name__, sorted(values.items())) for part, values in kind.components.items()
    )
