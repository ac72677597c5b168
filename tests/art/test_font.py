import string

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import features

from game.art import font, system_fonts
from game.art.palette import WHITE

MISSING = font.glyph("\ufffd").tobytes()


def shape(character):
    return font.glyph(character).size, font.glyph(character).tobytes()


def test_every_ascii_character_has_a_shape_of_its_own():
    characters = string.ascii_letters + string.digits + string.punctuation + "←↑→↓★☆✓♥…"
    assert len(set(map(shape, characters))) == len(characters)


def test_digits_are_equally_wide_so_that_scores_do_not_jitter():
    assert {font.advance(digit) for digit in string.digits} == {6}


@pytest.mark.parametrize("letters", ["eéèêëě", "AÁÀÂÄÃÅ", "cçčć", "ийёж", "αάωώ"])
def test_accents_and_other_alphabets_need_no_system_font(letters, monkeypatch):
    monkeypatch.setattr(font, "borrowed_glyph", lambda *_: None)
    shapes = {font.glyph.__wrapped__(letter).tobytes() for letter in letters}
    assert len(shapes - {MISSING}) == len(letters)


def test_a_separate_accent_joins_its_letter():
    assert font.render("e\u0301", WHITE).tobytes() == font.render("é", WHITE).tobytes()


def test_another_script_is_borrowed_from_the_machine():
    names = {path.name for path in system_fonts._font_files()}
    if "DejaVuSans.ttf" not in names or not features.check("freetype2"):
        pytest.skip("no font that is known to have Georgian")
    assert len({font.glyph(letter).tobytes() for letter in "ქარ"} - {MISSING}) == 3


def test_a_character_that_no_font_has_is_a_box_and_not_a_blank():
    assert font.glyph("\U0010fffd").tobytes() == MISSING
    assert any(MISSING)


def test_control_characters_are_dropped_and_hebrew_runs_backwards():
    assert font.left_to_right("a\x1b\u202eb\tc") == "ab c"
    assert font.left_to_right("1 \u05d0\u05d1 \u05d2!") == "1 \u05d2 \u05d1\u05d0!"


def test_wrapping_breaks_at_spaces_and_marks_what_it_leaves_out():
    room = font.width("push the")
    assert font.wrap("push the crate\nhome", room) == ["push the", "crate", "home"]
    assert font.wrap("push the crate home", room, max_lines=2) == ["push the", "crate…"]


@given(st.text("ab Wé\n漢\x00", max_size=60), st.integers(16, 120))
def test_wrapped_and_shortened_text_fits_and_loses_no_letter(text, room):
    lines = font.wrap(text, room)
    assert all(font.width(line) <= room for line in [*lines, font.ellipsis(text, room)])
    assert "".join(lines).replace(" ", "") == font.clean(text).replace(" ", "")
    assert font.render(text, WHITE).width == max(1, font.width(text))
