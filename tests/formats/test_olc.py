import pytest

from game import Game, loads
from tests.formats.samples import OLC, OLC_SOURCE, facts, only

ROWS = OLC.split()


def test_a_board_has_the_frameworks_rules():
    level = only(OLC)
    assert (level.pace, level.rules.strength, level.rules.player_covers_goals) == (
        "turns",
        None,
        True,
    )
    blocks = {"crate": 1, "countdown": 1, "vertical": 1, "horizontal": 1}
    assert level.counts == {"wall": 18, "player": 1, "goal": 1, **blocks}


def test_a_digit_is_a_countdown():
    entities = Game(only("######\n#P07@#\n######")).state()["entities"]
    counters = [entity["components"].get("Countdown") for entity in entities]
    assert [counter["moves"] for counter in counters if counter] == [0, 7]


@pytest.mark.parametrize(
    "text",
    [
        OLC_SOURCE,
        "".join(f'"{row}"' for row in ROWS),
        "".join(f'L"{row}\\n" // a "row"\n' for row in ROWS),
        "".join(f'sLevel += "{row}";\n' for row in ROWS),
        "".join(f'rows.push_back("{row}");\n' for row in ROWS),
        "auto rows = {" + ",\n".join(f'"{row}"' for row in ROWS) + "};",
        f'auto level = R"(\n{OLC})";',
        OLC_SOURCE.replace('"#P+', '// "#.....#"\n"#P+'),
        OLC.replace("\n", "\n\n"),
    ],
    ids=range(9),
)
def test_the_ways_of_writing_a_board_agree(text):
    assert facts(only(text)) == facts(only(OLC))


def test_a_source_file_yields_every_board_and_nothing_else():
    commented = "".join(f"// {line}\n" for line in OLC_SOURCE.replace("3", "5").splitlines())
    source = f"""
        /* ####################
           # A puzzle. "Fun!" #
           #################### */
        #include "engine.h"
        {OLC_SOURCE}
        /* {OLC_SOURCE.replace("3", "4")} */
        {commented}
        std::string more[] = {{ "####" "#P@#" "####", "#####" "#P+@#" "#####" }};
        void draw() {{ if (c == '"' || c == '#') print("########", "Goals: ", "..."); }}
    """
    middle_rows = [level.draft.rows[-2] for level in loads(source)]
    assert middle_rows == ["#.3|-.#", "#.4|-.#", "#.5|-.#", "#P@#", "#P+@#"]


def test_an_unknown_symbol_is_named_with_its_place():
    error = only(OLC_SOURCE.replace("|", "D")).error
    assert ":4: unknown symbol 'D' in row 3, column 4" in error
    assert "unknown symbol ' '" in only(OLC.replace("3", " ")).error


def test_a_board_with_many_symbols_of_its_own_is_still_found():
    for text in (
        "########\n#P_____#\n#_+_DS@#\n#______#\n########",
        '"#####" "#P_D#" "#_S_#" "#####"',
    ):
        assert {"_", "D", "S"} <= set(only(text).draft.unknown)
