from resources.journal import Change, Journal

MOVES = [
    Change("a", 1, int, "x", 0, 1),
    Change("b", 2, int, "x", 5, 6),
    Change("b", None, str, "x", 5, 6),
    Change("c", 1, int, "x", 1, 2),
]


def test_a_journal_is_a_sequence_of_changes():
    journal = Journal(MOVES[:3])
    journal.record(MOVES[3])
    assert (len(journal), list(journal), list(reversed(journal))) == (4, MOVES, MOVES[::-1])
    assert (journal.entities(), journal.entities(since=2)) == ({1, 2}, {1})
    assert list(journal.newest_first(1)) == [(3, MOVES[3]), (0, MOVES[0])]
    assert list(journal.since(3)) == MOVES[3:]
    tail = journal.cut(1)
    assert (list(journal), list(tail)) == (MOVES[:1], MOVES[1:])
    journal.extend(tail)
    assert list(journal) == MOVES


def test_squashing_keeps_a_fields_first_and_last_values():
    squashed, places = Journal(MOVES).squashed()
    assert (list(squashed), places) == ([*MOVES[1:3], ("c", 1, int, "x", 0, 2)], [1, 2, 3])


def test_squashing_keeps_the_whole_story_of_a_component_that_came_or_went():
    changes = [
        Change("a", 1, int, "x", 0, 1),
        Change("b", 1, int, None, {"x": 1}, None),
        Change("c", 1, int, None, None, {"x": 7}),
        Change("d", 1, int, "x", 7, 8),
    ]
    assert list(Journal(changes).squashed()[0]) == changes
