"""The macro moves of one position, best first, and the few of them that advisers recommend."""

from collections.abc import Iterator
from typing import NamedTuple

from game.solver.sokoban.board import cells_of
from game.solver.sokoban.direction import Direction
from game.solver.sokoban.macros import Layout, Range
from game.solver.sokoban.plans import Plan

# Less is better, and earlier ones matter more. Plain tuples, as very many are made.
Features = tuple[int, int, int, int, int, int]
(
    _LEFT,  # Steps of the plan still to do.
    _CORRALS,  # Parts of the floor that the player cannot get to.
    STRAYS,  # Crates that following the plan would shut out.
    HOTSPOTS,  # Crates that stand between another and every target.
    _CLUTTER,  # Ways round that crates have closed.
    _DISTANCE,  # From each crate to its nearest target.
) = range(6)


class Macro(NamedTuple):
    """One crate's move, with an estimate of the features after it."""

    features: Features
    old: int
    new: int
    span: Range


class Choices:
    """Most moves are never tried, so they are ranked as sets of cells, and only on demand."""

    def __init__(
        self,
        direction: Direction,
        plan: Plan,
        crates: int,
        reach: int,
        sinks: int,
        corrals: list[int],
    ) -> None:
        self._direction, self._plan = direction, plan
        self._crates, self._reach, self._sinks, self._corrals = crates, reach, sinks, corrals
        self._layout = Layout(direction.board, crates)
        self._progress = left, _, settled, basin = plan.progress(crates, reach, sinks)
        loose = crates & ~settled
        blockers, far = direction.blockers, direction.distance
        hot = hotter = 0  # Cells that would block one loose crate, and several.
        for cell in cells_of(loose):
            hotter |= hot & blockers[cell]
            hot |= blockers[cell]
        self._hot, self._hotter = hot, hotter
        self.features: Features = (
            left,
            len(corrals),
            (loose & ~basin).bit_count(),
            (loose & hot).bit_count(),
            len(corrals) - len(self._layout.islands),
            sum(map(far.__getitem__, cells_of(crates))),
        )

    def of_crate(self, old: int, room: int) -> list[Iterator[Macro]]:
        """The moves that put this crate where the plan wants one, and the rest."""
        direction, crate = self._direction, 1 << old
        span = self._layout.range_of(crate, self._reach, room, pulling=direction.pulling)
        left, wanted, settled, basin = self._progress
        loose, others = self._crates & ~settled, self._crates ^ crate
        if crate & settled:
            left, more, _, _ = self._plan.progress(others, direction.board.floor, self._sinks)
            wanted |= more
        hot = self._hotter | self._hot & ~direction.blockers[old]
        sides, now = direction.board.around(crate), self.features
        lifted = (
            left,
            sum([not corral & sides for corral in self._corrals]),
            now[STRAYS] - bool(crate & loose & ~basin),
            (loose & others & hot).bit_count(),
            now[_CLUTTER] - bool(crate & span.narrows) + bool(crate & span.clear),
            now[_DISTANCE] - direction.distance[old],
        )
        lists = []
        if packs := span.cells & wanted:
            lists.append(self._packing(lifted, old, span, packs))
        if span.cells != packs:
            lists.append(self._shifting(lifted, old, span, span.cells ^ packs, hot))
        return lists

    def advice(self, moves: list[Macro], only_packs: bool) -> list[list[Macro]]:
        """Each adviser's pick of `moves`, best first."""
        now, board = self.features, self._direction.board
        moves = sorted(moves, key=lambda move: move.features)
        harmless = [
            move
            for move in moves
            if move.features[_LEFT] <= now[_LEFT] and move.features[_CORRALS] <= now[_CORRALS]
        ]
        fences = board.around(sum(self._corrals))
        picks = [
            [move for move in moves if move.features[_LEFT] < now[_LEFT]],
            [move for move in moves if move.features[_CORRALS] < now[_CORRALS]],
            [move for move in harmless if move.features[STRAYS] < now[STRAYS]],
            [move for move in harmless if move.features[HOTSPOTS] < now[HOTSPOTS]],
            [move for move in harmless if move.features[_CLUTTER] < now[_CLUTTER]],
            [move for move in harmless if fences >> move.old & 1 and move.old != move.new],
        ]
        if only_packs:
            return [pick for pick in picks[:1] if pick]
        return list({id(pick[0]): pick for pick in reversed(picks) if pick}.values())[::-1]

    def _packing(self, lifted: Features, old: int, span: Range, cells: int) -> Iterator[Macro]:
        _, corrals, strays, hotspots, clutter, distance = lifted
        direction, others = self._direction, self._crates ^ 1 << old
        # Drain the nearest crate first, so that the plan fills the deepest cell first.
        if self._sinks:
            distance += 2 * direction.distance[old]
        for some in (cells & ~span.narrows, cells & span.narrows & ~span.cuts, cells & span.cuts):
            for new in sorted(cells_of(some), key=direction.depth.__getitem__, reverse=True):
                crate = 1 << new
                features = (
                    self._plan.progress(others | crate, direction.board.floor, self._sinks).left,
                    corrals + bool(crate & span.cuts),
                    strays,
                    hotspots,
                    clutter + bool(crate & span.narrows) - bool(crate & span.clear),
                    distance + direction.distance[new],
                )
                yield Macro(features, old, new, span)

    def _shifting(
        self, lifted: Features, old: int, span: Range, cells: int, hot: int
    ) -> Iterator[Macro]:
        left, corrals, strays, hotspots, clutter, distance = lifted
        basin = self._progress.basin
        while cells:
            best = cells & ~span.cuts or cells
            best = best & basin or best
            best = best & ~hot or best
            best = best & ~span.narrows or best
            best = best & span.clear or best
            cells ^= best
            features = (
                left,
                corrals + bool(best & span.cuts),
                strays + (not best & basin),
                hotspots + bool(best & hot),
                clutter + bool(best & span.narrows) - bool(best & span.clear),
            )
            for far, ring in enumerate(self._direction.rings):
                if ring & best:
                    for new in cells_of(ring & best):
                        yield Macro((*features, distance + far), old, new, span)
