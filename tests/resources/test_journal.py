from resources.journal import squash


def test_squashing_keeps_a_fields_first_and_last_values():
    journal = [
        *("a", 1, int, "x", 0, 1),
        *("b", 2, int, "x", 5, 6),
        *("c", 1, int, "x", 1, 2),
    ]
    assert squash(journal) == (["b", 2, int, "x", 5, 6, "c", 1, int, "x", 0, 2], [6, 12])


def test_squashing_keeps_the_whole_story_of_a_component_that_came_or_went():
    journal = [
        *("a", 1, int, "x", 0, 1),
        *("b", 1, int, None, {"x": 1}, None),
        *("c", 1, int, None, None, {"x": 7}),
        *("d", 1, int, "x", 7, 8),
    ]
    assert squash(journal)[0] == journal
