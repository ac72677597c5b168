import pytest

from resources.events import Event


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_a_score_is_legible_and_clear_of_a_player_one_cell_up(window, monkeypatch, reduced_motion):
    from game.art.font import BASELINE, LINE_HEIGHT
    from game.ui.drawing.camera import Camera
    from game.ui.drawing.effects import Effects
    from game.ui.drawing.painter import painter

    camera, written = Camera(28, 31), []
    camera.rect = camera.rect.resize(800, 600)
    effects = Effects(camera)
    effects.reduced_motion = reduced_motion
    monkeypatch.setattr(painter(), "text", lambda *arguments: written.append(arguments))
    effects.react(Event("ghost_eaten", value=200), (10, 10))
    effects.advance(0.2)
    effects.draw()
    painter().flush()
    text, _, bottom, _, scale, _ = written[-1]
    assert (text, scale, camera.cell_size) == ("200", 2, 16)
    assert bottom + (LINE_HEIGHT - BASELINE) * scale >= camera.cell_rect(9 * 28 + 10).top
