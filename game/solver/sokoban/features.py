"""Feature-space search (FESS), for boards with many crates and far to go.

A move takes one crate as far as it likes. Positions are filed by their features, and each file gets
its turn. Within a file, the move comes first that has strayed least from what the advisers suggest,
and whose like has been tried least often. Moves are alike if they take a crate from the same cell
and neighbours, to the same effect. So what is stuck is not tried anew after each move elsewhere.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from heapq import heappush
from itertools import count
from typing import NamedTuple

from game.solver.queues import RotatingQueue
from game.solver.sokoban.advisers import Choices, Features, Macro
from game.solver.sokoban.board import Trail, position_key
from game.solver.sokoban.direction import Direction
from game.solver.sokoban.files import Files, Label
from game.solver.sokoban.patterns import Patterns
from game.solver.sokoban.plans import Plan

_NO_MORE: Iterator[Macro] = iter(())


class Style(NamedTuple):
    """What makes one feature search differ from the next. Weights add up along a line of play."""

    filed_by: tuple[int, ...] = ()  # Which features, besides steps left and corrals.
    unadvised: int = 10  # The weight of a move that no adviser picked.
    second_choice: int = 1  # And more for each better move of the same crate.
    repeated: int = 10  # For each doubling of the tries of a like move. Not handed down.
    only_packs: bool = False  # No other feature is filed by, and no other adviser is heard.


@dataclass(slots=True)
class Node:
    """A position in the search tree."""

    crates: int
    reach: int
    sinks: int
    trail: Trail
    parent: "Node | None"
    known: int = 0  # How many deadlock patterns it has been checked against.
    is_lost: bool = False


# Rank, features, tie-break, weight, file, position, move, the moves to follow, whether advised.
_Entry = tuple[int, Features, int, int, Label, Node, Macro, Iterator[Macro], bool]


class FeatureSearch:
    """Every move gets its turn in the end, so running out of positions is a proof."""

    def __init__(self, direction: Direction, plan: Plan, style: Style) -> None:
        self._board = direction.board
        self._direction = direction
        self._patterns = Patterns(direction)
        self._plan = plan
        self._style = style
        self._seen: set[int] = set()
        self._tries: dict[tuple[Label, int, tuple[int, ...], int], int] = {}
        self._queue = RotatingQueue[_Entry]() if style.only_packs else Files[_Entry]()
        self._newest_first = count(0, -1)

    def positions(self, sinks: int = 0) -> Iterator[Node]:
        """Each new position as it is found. A crate that is left on one of `sinks` vanishes."""
        board, direction, style = self._board, self._direction, self._style
        for reach in direction.first_reaches():
            self._seen.add(position_key(direction.starts, reach))
            yield (node := Node(direction.starts, reach, sinks, None, None))
            self._expand(node, 0)
        while entry := self._queue.pop():
            board.budget.check()
            rank, _, _, weight, file, node, move, rest, is_advised = entry
            if self._has_turned_out_lost(node):
                continue
            crates = node.crates ^ 1 << move.old | 1 << move.new
            # Only the last feature, the distance, may differ between like moves.
            like = (file, move.old, move.features[1:-1], board.near(move.old, crates))
            tries = self._tries.get(like, 0)
            due = weight + style.repeated * tries.bit_length()
            is_fruitful = False
            if due > rank:
                tie = next(self._newest_first)
                later = due, move.features, tie, weight, file, node, move, _NO_MORE, is_advised
                heappush(self._queue.heap(file), later)
            else:
                for child in self._children(node, move, crates):
                    yield child
                    is_fruitful |= self._expand(child, weight)
                self._tries[like] = tries + is_fruitful
            if not (is_fruitful and is_advised) and (after := next(rest, None)):
                weight += is_fruitful * style.second_choice
                self._offer(file, weight, node, after, rest, is_advised)

    def _offer(
        self,
        file: Label,
        weight: int,
        node: Node,
        move: Macro,
        rest: Iterator[Macro],
        is_advised: bool,
    ) -> None:
        tie = next(self._newest_first)
        entry = weight, move.features, tie, weight, file, node, move, rest, is_advised
        heappush(self._queue.heap(file), entry)

    def _has_turned_out_lost(self, node: Node) -> bool:
        learnt = len(self._patterns.learnt)
        if node.known < learnt and not node.is_lost:
            node.is_lost = self._patterns.is_matched(node.crates, node.reach, node.known)
            node.known = learnt
        return node.is_lost

    def _children(self, node: Node, move: Macro, crates: int) -> Iterator[Node]:
        """The new positions after a move: one for each side that the player can end on."""
        board, direction, patterns = self._board, self._direction, self._patterns
        _, old, new, span = move
        swallowed = node.sinks & 1 << new
        crates ^= swallowed
        free = board.floor ^ crates
        reached = 0
        for step, arrivals in zip(board.steps, span.arrivals, strict=True):
            player = new + step
            if not arrivals >> new & 1 or reached >> player & 1:
                continue
            still = 0 if span.cuts >> new & 1 else node.reach & free
            reach = board.flood(still | 1 << player, free)
            reached |= reach
            key = position_key(crates, reach)
            if key in self._seen:
                continue
            self._seen.add(key)
            board.budget.check(100 + board.bitboard_size)
            board.work += 1
            if patterns.is_completed(crates, reach, new) or direction.is_lost(crates, reach, new):
                continue
            if direction.pulling:
                trail = (node.trail, new, old, node.reach.bit_length() - 1)
            else:
                trail = (node.trail, old, new, player)
            yield Node(crates, reach, node.sinks ^ swallowed, trail, node, len(patterns.learnt))

    def _expand(self, node: Node, weight: int) -> bool:
        """Queue a position's moves. False if it is a dead end."""
        board, direction, style = self._board, self._direction, self._style
        crates, reach = node.crates, node.reach
        origins = sorted({old for old, _ in direction.moves(crates, reach)})
        corrals = list(board.regions(board.floor ^ crates ^ reach))
        if not origins or (not node.sinks and self._patterns.study(crates, reach, corrals)):
            return False
        choices = Choices(direction, self._plan, crates, reach, node.sinks, corrals)
        features = choices.features
        file: Label = (features[0], 0)
        if not style.only_packs:
            file = (*features[:2], *[features[index] for index in style.filed_by])
        room, firsts = direction.room(crates), []
        for old in origins:
            for moves in choices.of_crate(old, room):
                firsts.append(move := next(moves))
                self._offer(file, weight + style.unadvised, node, move, moves, False)
        for pick in choices.advice(firsts, style.only_packs):
            self._offer(file, weight, node, pick[0], iter(pick[1:]), True)
        board.work += 5 + len(origins)
        board.budget.count_state((1 + len(firsts)) * (1100 + 10 * board.bitboard_size))
        return True
