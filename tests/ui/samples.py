"""Small level files for window tests."""

KEYS = {"l": "Left", "u": "Up", "r": "Right", "d": "Down", "w": "Space"}


def level(board, title="Sample", **settings):
    """One `[[level]]`. Rows are split at `/`, and settings are given as TOML text."""
    lines = "".join(f"{key} = {value}\n" for key, value in settings.items())
    rows = board.replace("/", "\n")
    return f"[[level]]\ntitle = \"{title}\"\n{lines}map = '''\n{rows}\n'''\n"


def pack(*levels, top=""):
    return f"format = 1\n{top}\n" + "\n".join(levels)


def keys(moves):
    return [KEYS[letter] for letter in moves]


ROOM = "#######/#     #/#P + @#/#     #/#######"  # Won by "rrr".
PUZZLE = pack(level(ROOM, solution='"rrr"', par=3))
# The ghost is walled off, so the player is safe for as long as a test likes.
MAZE = pack(level("##########/#Po.....##/########.#/##########/#G      ##/##########"))
CORRIDOR = pack(level("#######/#P....#/#######"))
DOOMED = pack(level("########/#P   G.#/########", lives=2))
