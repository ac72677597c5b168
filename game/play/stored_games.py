"""The move lists that a level in turns carries, and what replaying each one shows."""

from collections.abc import Generator, Sequence
from typing import Literal, NamedTuple, TypeVar

from game.formats.draft import unclaimed_games
from game.formats.moves import expand_moves
from game.levels.level import Level
from game.play.session import Session
from resources.errors import InputError
from resources.files import DATA

T = TypeVar("T")
Steps = Generator[None, None, T]  # Work that yields often, so that a window can go on drawing.

_MOVES_A_STEP = 20


class StoredGame(NamedTuple):
    """A move list, as far as it could be played."""

    result: Literal["won", "unfinished", "failed"]
    text: str  # A letter for each move that was played, in upper case where it pushed.
    pushes: int
    reason: str | None = None  # Why it failed.
    position: int = 0  # The moves after which an unfinished game was left. The rest were undone.

    @property
    def moves(self) -> int:
        return len(self.text)

    @property
    def counts(self) -> str:
        """As Sokoban programs write them."""
        return f"{self.moves}/{self.pushes}"


def finished(steps: Steps[T]) -> T:
    try:
        while True:
            next(steps)
    except StopIteration as stop:
        result: T = stop.value
        return result


def is_shipped(level: Level) -> bool:
    return level.source.folder is not None and level.source.folder.is_relative_to(DATA)


def move_lists(level: Level) -> Sequence[str]:
    return level.draft.solutions if level.pace == "turns" and not level.error else ()


def stored_games(level: Level, disabled: Sequence[str] = ()) -> list[StoredGame]:
    return finished(replaying(level, disabled))


def replaying(level: Level, disabled: Sequence[str] = ()) -> Steps[list[StoredGame]]:
    games, saved = [], unclaimed_games(level.draft)
    for text in move_lists(level):
        game = yield from _replaying(Session(level, disabled=disabled), text, saved.get(text))
        games.append(game)
        yield
    return games


def best_of(games: Sequence[StoredGame]) -> list[StoredGame]:
    """The win with the fewest moves, then the one with the fewest pushes if that is another."""
    wins = [game for game in games if game.result == "won"]
    if not wins:
        return []
    by_moves = min(wins, key=lambda game: (game.moves, game.pushes))
    by_pushes = min(wins, key=lambda game: (game.pushes, game.moves))
    return [by_moves] if by_pushes.pushes == by_moves.pushes else [by_moves, by_pushes]


def without_saved_games(level: Level) -> Level:
    """A native `solution` must win, so an unfinished game moves to the notes."""
    draft = level.draft
    if not (draft.saved_games and move_lists(level)):
        return level
    saved = tuple(unclaimed_games(draft))
    games = zip(saved, stored_games(level.with_draft(solutions=saved)), strict=True)
    unfinished = [moves for moves, game in games if game.result == "unfinished"]
    notes = "\n".join([draft.notes, *(f"Saved game: {moves}" for moves in unfinished)]).strip()
    solutions = tuple(moves for moves in draft.solutions if moves not in unfinished)
    return level.with_draft(solutions=solutions, notes=notes)


def _replaying(session: Session, text: str, saved: str | None) -> Steps[StoredGame]:
    world, letters = session.world, []
    try:
        moves = expand_moves(text, world.catalogue.actions)
    except InputError as error:
        return StoredGame("failed", "", 0, str(error))
    for letter in moves:
        pushes = world.tally.pushes
        if not session.move(letter):
            break
        letters.append(letter.upper() if world.tally.pushes > pushes else letter)
        if len(letters) % _MOVES_A_STEP == 0:
            yield
    game, status = StoredGame("failed", "".join(letters), world.tally.pushes), world.tally.status
    if status == "won":
        return game._replace(result="won")
    if (refusal := world.refusal) is not None:
        cause = f"move {game.moves + 1} is refused by {refusal.system}: {refusal.reason}"
        return game._replace(reason=cause)
    if status == "playing" and saved is not None:
        return game._replace(result="unfinished", position=_position_in(saved, game.moves))
    outcome = "lost" if status == "lost" else "not won"
    return game._replace(reason=f"the game is {outcome} at tick {world.tick}")


def _position_in(saved: str, length: int) -> int:
    """A `*` marks it. One inside a bracket or a count marks no single place."""
    try:
        return len(expand_moves(saved.partition("*")[0]))
    except InputError:
        return length
