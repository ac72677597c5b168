"""Sets of cells as the bits of an integer, with a margin all round so that no shift wraps."""

from game.solver.budget import Budget

STEPS_BETWEEN_CHECKS = range(64)


class Bitboards:
    """Neighbours and floods, on a board whose rows are `stride` bits apart."""

    def __init__(self, stride: int, budget: Budget) -> None:
        self.stride = stride
        self.budget = budget

    def around(self, bits: int) -> int:
        return bits << 1 | bits >> 1 | bits << self.stride | bits >> self.stride

    def flood(self, seed: int, free: int) -> int:
        """The cells of `free` that are joined to `seed`, which must lie within it."""
        stride = self.stride
        while True:
            for _ in STEPS_BETWEEN_CHECKS:
                # The addition's carry runs along a whole row at once.
                grown = (seed | (free + seed) ^ free | seed >> 1) & free
                grown = (grown | grown << stride | grown >> stride) & free
                if grown == seed:
                    return seed
                seed = grown
            self.budget.check()

    def island(self, seed: int, solid: int) -> int:
        """As `flood`, but cells that touch at a corner are joined too."""
        stride = self.stride
        while True:
            for _ in STEPS_BETWEEN_CHECKS:
                grown = seed | seed << 1 | seed >> 1
                grown = (grown | grown << stride | grown >> stride) & solid
                if grown == seed:
                    return seed
                seed = grown
            self.budget.check()
