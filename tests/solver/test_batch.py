from game import loads
from game.solver.batch import MOST_JOBS, share_memory
from game.solver.budget import MEMORY_LIMIT


def test_jobs_share_the_memory_of_one():
    levels = loads("#####\n#@$.#\n#####\n\n" * 40)
    jobs, each = share_memory(levels, 100)
    assert jobs == MOST_JOBS
    assert jobs * each < share_memory(levels, 1)[1] < MEMORY_LIMIT


def test_fewer_huge_levels_are_solved_at_once():
    board = "#@" + "#" * 298 + "\n" + f"#{'*' * 298}#\n" * 299
    jobs, _ = share_memory(loads(f"{board}\n" * 8), 8)
    assert 1 < jobs < 8
