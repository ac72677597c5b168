"""Generated mazes, as boards for `tests.boards`."""

import random


def lattice(width, height, ghosts, seed=0, loops=0.25):
    """A maze with loops, pellets everywhere, the player in one corner and the ghosts far off."""
    draw = random.Random(seed)
    rows = [["#"] * width for _ in range(height)]
    rooms = [(x, y) for y in range(1, height - 1, 2) for x in range(1, width - 1, 2)]
    for x, y in rooms:
        rows[y][x] = "."
        doors = [door for door in ((x - 1, y), (x, y - 1)) if min(door) > 0]
        draw.shuffle(doors)
        for door_x, door_y in doors if draw.random() < loops else doors[:1]:
            rows[door_y][door_x] = "."
    far = [(x, y) for x, y in rooms if x + y > (width + height) // 3]
    for (x, y), ghost in zip(draw.sample(far, len(ghosts)), ghosts, strict=True):
        rows[y][x] = ghost
    rows[1][1] = "P"
    return "/".join(map("".join, rows))
