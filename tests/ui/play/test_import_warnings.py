"""What the reader doubts is shown when the level opens."""

import pytest


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("%%%%\n%P.G..%\n%%%%\n", "row 2 is longer than the first"),
        ("######\n#@$..#\n######\n", "1 crate for 2 goals"),
    ],
)
def test_a_doubtful_import_plays_with_a_warning(ui, text, warning):
    ui.play(text)
    assert ui.shows(warning)
