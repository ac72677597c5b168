from game.saves.atomic import write_atomically
from tests.saves.processes import posix_only, start


@posix_only
def test_a_link_is_followed_and_the_mode_kept(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_text("old")
    real.chmod(0o640)
    link.symlink_to(real)
    write_atomically(link, "é\n")
    assert (real.read_bytes(), real.stat().st_mode & 0o777) == ("é\n".encode(), 0o640)
    assert link.is_symlink()


def test_being_killed_leaves_one_whole_version(tmp_path):
    script = """
        for digit in itertools.cycle("12"):
            write_atomically(sys.argv[1], digit * 4_000_000)
            print()
    """
    with start(script, tmp_path / "file") as process:
        process.stdout.readline()
        while not any(tmp_path.glob(".*.tmp")):
            assert process.poll() is None
        process.kill()
    assert (tmp_path / "file").read_text() in ("1" * 4_000_000, "2" * 4_000_000)
