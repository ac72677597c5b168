"""Pushes that need not be tried. Every rule here keeps a solution with the fewest pushes."""

from game.solver.sokoban.board import Board, Pushes, position_key

_CORRAL_POSITIONS = 12  # A corral that takes longer to judge gets the benefit of the doubt.


class Pruner:
    """The move generator, which leaves out pushes into deadlocks and outside PI-corrals."""

    def __init__(self, board: Board) -> None:
        self._board = board
        floor, stride = board.floor, board.stride
        # A spare crate may be left anywhere, so then no square is dead.
        self.live = live = floor if board.spare else board.spread(board.goals, floor, pulling=True)
        self._free_across = floor << 1 & floor >> 1 & (live << 1 | live >> 1)
        self._free_along = floor << stride & floor >> stride & (live << stride | live >> stride)
        self._lost_corrals: dict[int, bool] = {}
        self._basins: dict[int, list[tuple[int, int]]] = {}
        self._live_around: dict[int, int] = {0: live}

    def frozen(self, crates: int) -> int:
        """The crates that hold each other in place for good."""
        stride = self._board.stride
        across, along = self._free_across, self._free_along
        while crates:
            loose = crates & (
                across & ~(crates << 1 | crates >> 1)
                | along & ~(crates << stride | crates >> stride)
            )
            if not loose:
                break
            crates ^= loose
        return crates

    def is_frozen_off_goal(self, crates: int) -> bool:
        return (self.frozen(crates) & ~self._board.goals).bit_count() > self._board.spare

    def live_squares(self, crates: int) -> int:
        """Where a crate can still get to an open goal, now that the frozen ones are walls."""
        board = self._board
        frozen = 0 if board.spare else self.frozen(crates)
        live = self._live_around.get(frozen)
        if live is None:
            live = frozen | board.spread(board.goals & ~frozen, board.floor ^ frozen, pulling=True)
            self._live_around[frozen] = live
            board.budget.check(2 * board.bitboard_size + 60)
        return live

    def is_lost(self, crates: int, reach: int, moved: int) -> bool:
        """Whether the push that brought a crate to `moved` has provably lost the game."""
        return bool(
            self.is_frozen_off_goal(crates)
            or crates & ~self.live_squares(crates)
            or self._closes_lost_corral(crates, reach, moved)
        )

    def is_short_of_crates(self, crates: int) -> bool:
        """Whether some goals outnumber the crates that can get to them past the frozen ones."""
        board = self._board
        frozen = self.frozen(crates)
        basins = self._basins.get(frozen)
        if basins is None:
            basins = self._basins[frozen] = []
            floor, goals = board.floor ^ frozen, board.goals & ~frozen
            while goals:
                basin = board.spread(goals & -goals, floor, pulling=True)
                basins.append((basin, (basin & board.goals).bit_count()))
                goals &= ~(basin & board.spread(goals & -goals, floor, pulling=False))
                board.budget.check(100 + board.bitboard_size)
                board.work += 2
        return any((basin & crates).bit_count() < due for basin, due in basins)

    def pushes(self, crates: int, reach: int, *, is_whole: bool = True) -> Pushes:
        """The pushes worth trying: only those into a corral, if one has to be opened anyway.

        If these are not all the crates, one of the others may fill a goal in the corral.
        """
        due = self._board.goals if is_whole else 0
        board = self._board
        room = self.live & ~crates
        best = None
        closed = board.floor ^ crates ^ reach
        for region in board.regions(closed):
            board.budget.check()
            if fence := self._inward_fence(region, crates, reach, closed, due):
                pushes = board.pushes(fence, reach, room)
                if best is None or len(pushes) < len(best):
                    best = pushes
        return board.pushes(crates, reach, room) if best is None else best

    def _inward_fence(self, inside: int, crates: int, reach: int, closed: int, due: int) -> int:
        """The crates of an unfinished PI-corral grown from `inside`, or 0 if there is none.

        Such crates can only ever be pushed inward first, and the player can make each of those
        pushes now. So one of them may as well come next.
        """
        board = self._board
        fence = board.around(inside) & crates
        while True:
            stands = board.floor & ~(inside | fence)
            room = self.live & ~fence
            obstacles = 0
            for step in (1, board.stride):
                forth = fence & stands << step & room >> step
                back = fence & stands >> step & room << step
                if (forth | back) & reach << step & reach >> step:
                    return 0
                obstacles |= (forth | back) << step | (forth | back) >> step
            obstacles &= ~(reach | inside)
            if not obstacles:
                break
            if obstacles & closed:
                inside |= board.flood(obstacles & closed, closed)
            fence |= (obstacles | board.around(inside)) & crates
        unfinished = inside & due or (not board.spare and fence & ~board.goals)
        return fence if unfinished else 0

    def _closes_lost_corral(self, crates: int, reach: int, moved: int) -> bool:
        """Whether the crates that fence off an area beside `moved` are stuck among themselves."""
        board = self._board
        closed = board.floor ^ crates ^ reach
        seed = board.around(1 << moved) & closed
        if board.spare or not seed:
            return False
        inside = board.flood(seed, closed)
        fence = board.around(inside) & crates
        fence |= board.around(fence) & crates
        reach = board.flood(reach, board.floor ^ fence)
        key = position_key(fence, reach)
        lost = self._lost_corrals.get(key)
        if lost is None:
            lost = self._lost_corrals[key] = self._stays_shut(fence, reach, inside)
            board.budget.check(board.bitboard_size + 60)
        return lost

    def _stays_shut(self, fence: int, reach: int, inside: int) -> bool:
        """Search with only the fence on the board, dropping each crate that gets clear of it."""
        board = self._board
        area = inside | fence
        seen: set[int] = set()
        waiting = [(fence, reach)]
        while waiting:
            board.budget.check()
            crates, reach = waiting.pop()
            if not crates & ~board.goals or len(seen) > _CORRAL_POSITIONS:
                return False
            for old, new in board.pushes(crates, reach, self.live & ~crates):
                after = crates ^ 1 << old | 1 << new
                if self.is_frozen_off_goal(after):
                    continue
                after &= area
                walk = board.reach_after(reach, board.floor ^ after, old, new)
                if not inside & ~after & ~walk and walk & inside:
                    return False
                key = position_key(after, walk)
                if key not in seen:
                    seen.add(key)
                    waiting.append((after, walk))
        return True
