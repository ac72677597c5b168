import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.formats.moves import MAX_MOVES, compress_moves, expand_moves
from resources.errors import InputError


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("", ""),
        ("LuRdW", "lurdw"),
        ("3(ul)2r", "ululul" + "rr"),
        ("2(3(dr)R)", "drdrdrr" * 2),
        ("1\n2r u\t(l)", "r" * 12 + "ul"),
        ("2()r", "r"),
        ("99999999999(99999999999())r", "r"),
    ],
)
def test_moves_expand(text, moves):
    assert expand_moves(text) == moves


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("rrx", "'x' at character 3"),
        ("r\x1b", r"'\\x1b' at character 2"),
        ("r ²r", "'²' at character 3"),
        ("r  2(ul", r"'\(' that is never closed at character 5"),
        ("rr )", r"no '\(' at character 4"),
        ("rr3", "nothing to repeat at character 3"),
        ("0r", "a count of 0 at character 1"),
        ("(" * 5000, "limit of 100"),
        ("10000001r", "limit of 10,000,000"),
        ("999(999(999(999(r))))", "limit of 10,000,000"),
        ("9" * 5000 + "r", "limit of 10,000,000"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_moves_are_refused_with_their_place(text, message):
    with pytest.raises(InputError, match=message):
        expand_moves(text)


def test_the_limit_itself_is_allowed():
    assert len(expand_moves("1000(10000r)")) == MAX_MOVES


def test_only_runs_of_three_are_counted():
    assert compress_moves("lluuuur") == "ll4ur"


@given(st.text("lurdw"))
def test_compressed_moves_expand_to_themselves(moves):
    assert expand_moves(compress_moves(moves)) == moves


@given(st.text("lR0123() \nx", max_size=12))
def test_any_text_gives_moves_or_an_input_error(text):
    try:
        assert set(expand_moves(text)) <= {"l", "r"}
    except InputError as error:
        assert "character" in str(error) or "limit" in str(error)
