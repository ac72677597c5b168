import pytest

from game.play import history


@pytest.fixture
def short_spans(monkeypatch):
    """A checkpoint every few ticks, so that a short game crosses many."""
    monkeypatch.setattr(history, "SPAN", 7)
