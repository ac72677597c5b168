import pytest

from tests.boards import entities, parts, picture, realtime, turns, where

CASES = {
    "pull": ("#UP #", "r", "# UP#"),
    "no pull sideways": ("#UP#/## #", "d", "#U #/##P#"),
    "a pullable pushes too": ("#PU #", "r", "# PU#"),
    "pull and push at once": ("#UP+ #", "r", "# UP+#"),
    "an ice block slides": ("#PI   #", "r", "# P  I#"),
    "and pushes nothing": ("#PI  + #", "r", "# P I+ #"),
    "the first push is a line": ("#PI+  #", "r", "# PI+ #"),
    "ice carries the player": ("#P___  #", "r", "# ___P #"),
    "up to a block": ("#P__+ #", "r", "# _P+ #"),
    "ice carries a crate": ("#P+__  #", "r", "# P__+ #"),
    "a line slides together": ("#P++___  #", "r", "# P+___+ #"),
    "slides count down": ("#P3_____ #", "r", "# P__0__ #"),
    "conveyors": ("#P>v#/### #", "r", "# >v#/###P#"),
    "a blocked conveyor": ("#P>+ #", "r", "# P+ #"),
    "conveyors turn an ice block": ("#PI v#/#### #/#### #", "r", "# P v#/#### #/####I#"),
    "directions bind slides": ("#P-v#/### #", "r", "# P-#/### #"),
    "one way in": ("#P) #", "rr", "# )P#"),
    "no way in": ("# )P#", "l", "# )P#"),
    "any way out": ("#P) #", "rl", "#P) #"),
    "portal": ("#PO#B #", "r", "# O#BP#"),
    "portal back": ("# O#BP#", "l", "#PO#B #"),
    "a line through a portal": ("#P+O#B+ #", "r", "# PO#B++#"),
    "a blocked exit": ("#P+O#B#", "r", "#P+O#B#"),
    "a ring through portals": ("#BP+O#", "r", "#B+PO#"),
    "teleporter": ("#PT#t #", "r", "# T#P #"),
    "off the pad": ("#PT#t #", "rr", "# T#tP#"),
    "pads stop blocks": ("#P+T#t #", "r", "#P+T#t #"),
    "a shut gate": ("#SP= #", "r", "#SP= #"),
    "a crate holds it": ("#S+P= #", "lrrr", "#+  =P#"),
    "it waits until it is empty": ("#PS= #", "rrrl", "# S=P#"),
    "every plate": ("#S+P= S#", "lrr", "#+ P= S#"),
    "key and door": ("#PKD #", "rrr", "#   P#"),
    "a crate is no key": ("#P+D #", "r", "#P+D #"),
    "a door stops the player": ("#PD #", "r", "#PD #"),
    "a line behind a key": ("#P+KD #", "r", "# P+  #"),
    "a pit stops the player": ("#PX #", "r", "#PX #"),
    "a block fills it": ("#P+X #", "rrr", "#   P#"),
    "a sliding one too": ("#PI X #", "r", "# P   #"),
    "crumble": ("#P% #", "rrl", "# XP#"),
    "crates do not crumble it": ("#PI%  #", "r", "# P% I#"),
    "a pulled crate falls in": ("#UP% #", "rr", "#   P#"),
}


@pytest.mark.parametrize(("before", "moves", "after"), CASES.values(), ids=CASES)
def test_in_turns(before, moves, after):
    assert picture(turns(before, moves)) == after


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("#UP  #", "#  UP#"),
        ("#PI   #", "#   PI#"),
        ("#P_>v#/#### #", "# _>v#/####P#"),
        ("#P+O#B  #", "#  O#BP+#"),
        ("#PT#t #", "# T#tP#"),
        ("#PKD #", "#   P#"),
        ("#P+X #", "#   P#"),
        ("#P% #", "# XP#"),
        ("#PS= #", "# S=P#"),
        ("#P2   #", "#  P0 #"),
    ],
)
def test_in_real_time_holding_right(before, after):
    game = realtime(before)
    game.steer("r")
    game.tick(200)
    assert picture(game) == after


def test_a_pullable_that_cannot_follow_stays():
    assert picture(turns("#UP #", "r", strength=0)) == "#U P#"
    assert picture(turns("#UP+ #", "r", strength=1)) == "#U P+#"
    assert turns("#UP #", "r", strength=0).state()["pushes"] == 0
    assert turns("#UP #", "r").state()["pushes"] == 1


@pytest.mark.parametrize(
    ("board", "options"),
    [
        ("#P><#", {}),
        ("#P>v#/##^<#", {}),
        ("!___", {"wrap": True, "legend": {"!": ["ice", "player"]}}),
        ("#B!_O#", {"legend": {"!": ["ice", "player"]}}),
    ],
)
def test_an_endless_slide_is_refused_as_a_whole(board, options):
    game = turns(board, **options)
    before = game.state()
    assert game.move("r") == 0
    refusal = {"system": "sliding", "reason": "the slide would never end"}
    assert game.state() == before | {"refusal": refusal}


def test_a_countdown_ends_a_loop():
    game = turns("#P9>v#/###^<#", "r")
    assert parts(game, "countdown")["Countdown"] == {"moves": 0}


def test_in_real_time_an_endless_slide_goes_on():
    game = realtime("#P>v#/##^<#")
    game.steer("r")
    seen = set()
    for _ in range(64):
        game.tick()
        seen.add(where(game))
    assert seen == {(2, 0), (3, 0), (3, 1), (2, 1)}


def test_a_ghost_is_carried_one_cell_a_turn():
    game = turns("#P#v<G#/###>^##")
    path = [game.move("w") and where(game, "ghost") for _ in range(6)]
    assert path == [(4, 0), (3, 0), (3, 1), (4, 1), (4, 0), (3, 0)]


def test_a_slide_does_not_pass_a_ghost():
    game = turns("#P_Z_ #", "r", legend={"Z": ["ice", "ghost"]})
    assert game.state()["status"] == "lost"


def test_an_ice_block_crushes_a_ghost_only_once_sliding():
    assert turns("#PIG #").move("r") == 0
    game = turns("#PI G #", "r", respawn=False)
    assert (picture(game), game.state()["score"]) == ("# P  I#", 200)


def test_a_push_crushes_a_scared_ghost():
    game = turns("#Po+G#", "rr", respawn=False)
    assert (picture(game), game.state()["score"]) == ("#  P+#", 250)


@pytest.mark.parametrize("obstacle", "+=DX)")
def test_what_stops_a_ghost(obstacle):
    assert where(turns(f"#SP {obstacle}C#", "ww"), "chaser") == (5, 0)


def test_a_phantom_drifts_through_blocks_and_gates():
    assert turns("#SP=+M#", "www").state()["status"] == "lost"
    game = turns("#P+M#", "r", disabled=["ghost_ai"])
    assert where(game, "phantom") == where(game, "crate")


def test_ghosts_use_portals_but_not_teleporters():
    assert where(turns("#P# O#BC#", "w"), "chaser") == (3, 0)
    assert where(turns("#P# T#tC#", "w"), "chaser") == (6, 0)


def composed(extends, body, name="thing", symbol="Z"):
    return f'[kind.{name}]\nextends = "{extends}"\nsymbol = "{symbol}"\n{body}\n'


SWAPPERS = composed("horizontal", 'Becomes = { kind = "other" }') + composed(
    "vertical", 'Becomes = { kind = "thing" }', "other", "N"
)
SPENT = composed("crate", 'Countdown = { moves = 3 }\nBecomes = { kind = "pit", when = "spent" }')
CRATES_ONLY = '[kind.grate]\nsymbol = "Z"\nAdmits = { only = ["Block"] }\n'
LADEN = composed("heavy", "Pullable = {}\nCountdown = { moves = 3 }")
SKATE = composed("ice_block", 'Pushable = { directions = ["left", "right"] }')
MIXTURES = {
    "heavy pullable with three moves": (LADEN, "#ZP     #", "5r", "#   Z  P#"),
    "horizontal ice block": (SKATE, "#PZ  #", "r", "# P Z#"),
    "which will not go down": (SKATE, "P/Z/ ", "d", "P/Z/"),
    "pushable portal": (composed("portal_orange", "Pushable = {}"), "#PZ #B #", "r", "# PZ#B #"),
    "entered when stuck": (composed("portal_orange", "Pushable = {}"), "#PZ#B #", "r", "# Z#BP#"),
    "pushable ghost": (composed("ghost", "Pushable = {}"), "#PZ  #", "r", "# P Z#"),
    "pit after three pushes": (SPENT, "#PZ    #", "rrrr", "#   PX #"),
    "swaps its axis": (SWAPPERS, "#PZ  #", "rr", "# PN #"),
    "and back": (SWAPPERS, "#   #/#PZ #/### #", "rurd", "#   #/#  P#/###Z#"),
    "only crates may cross": (CRATES_ONLY, "#PIZ #", "rr", "# PZI#"),
    "second pair of portals": (
        composed("portal_orange", 'Portal = { channel = "green" }'),
        "#PZ#O#Z B#",
        "r",
        "# Z#O#ZPB#",
    ),
    "a block from scratch": ('[kind.z]\nsymbol = "Z"\nPushable = {}\n', "#PZX #", "r", "# P  #"),
    "a fixed crate": (composed("crate", 'remove = ["Pushable"]'), "#PZ #", "r", "#PZ #"),
    "walls up behind": (
        '[kind.z]\nsymbol = "Z"\nBecomes = { kind = "crate", when = "left" }\n',
        "#PZ #",
        "rr",
        "# +P#",
    ),
}


@pytest.mark.parametrize(("kinds", "before", "moves", "after"), MIXTURES.values(), ids=MIXTURES)
def test_combinations_that_were_never_shipped(kinds, before, moves, after):
    assert picture(turns(before, moves, kinds=kinds)) == after


def test_a_countdown_carries_over_when_both_kinds_have_it():
    kinds = SWAPPERS.replace("Becomes", "Countdown = { moves = 5 }\nBecomes")
    assert parts(turns("#PZ  #", "r", kinds=kinds), "other")["Countdown"] == {"moves": 4}


def test_nothing_turns_solid_under_the_player():
    kinds = '[kind.z]\nsymbol = "Z"\nBecomes = { kind = "crate", when = "entered" }\n'
    assert not entities(turns("#PZ #", "r", kinds=kinds), "crate")


@pytest.mark.parametrize(
    ("mod", "before", "moves", "after"),
    [
        ("sticky", "#PZ #/# Z #/# ZZ ", "r", "# PZ#/#  Z#/#  ZZ"),
        ("sticky", "#PZ #/# Z##", "r", "#PZ #/# Z##"),
        ("sticky", "#PZ  #/# Z+ #", "r", "# PZ #/#  Z+#"),
        ("magnet", "#P+   #/###Z###", "rr", "# P+  #/###Z###"),
        ("magnet", "#PZ #", "r", "# PZ#"),
        ("bomb", "#####+#/#PZ   +/#####+#", "rrr", "##### #/#   P/##### #"),
    ],
)
def test_example_mods(mod, before, moves, after):
    assert picture(turns(before, moves, mods=[mod], legend={"Z": mod})) == after


@pytest.mark.parametrize("board", ["#PL #", "#PL.#"])
def test_a_player_who_is_absorbed_has_lost(board):
    lava = '[kind.lava]\nsymbol = "L"\nAbsorbs = { takes = ["Player"] }'
    game = turns(board, "rr", kinds=lava)
    assert [game.state()[key] for key in ("status", "tick", "lives")] == ["lost", 1, 0]
    game.undo()
    assert (picture(game), game.state()["status"]) == (board, "playing")


def test_a_slider_that_is_held_up_keeps_its_claim_on_the_cell():
    kinds = "".join(
        f'[kind.{way}]\nextends = "crate"\nsymbol = "{way[0]}"\nSliding.direction = "{way}"\n'
        for way in ("down", "left")
    )
    assert picture(turns("Pd#/#dl/# #", "w", kinds=kinds)) == "P #/#dl/#d#"


def test_a_train_of_ice_blocks_tries_each_step_about_twice(monkeypatch):
    game = turns("P" + "I" * 30 + " " * 30)
    pipeline, plans = game._session.pipeline, []
    plan = pipeline.plan
    monkeypatch.setattr(pipeline, "plan", lambda *a, **k: plans.append(a) or plan(*a, **k))
    game.move("r")
    assert picture(game) == " P" + " " * 29 + "I" * 30
    assert len(plans) <= 2 * 30 * 30
