"""The screen for each destination. Each is imported on first use, to keep the launch short."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from game.play.recording import saved_game
from game.play.scoring import is_for_score
from game.ui.shell import destinations as to
from game.ui.shell.screen import Navigator, Screen
from game.ui.shell.services import Services

if TYPE_CHECKING:
    from game.ui.menus.attract import AttractMode
    from game.ui.play.gameplay import Gameplay
    from game.ui.play.screen import PlayScreen
    from game.ui.play.side_panel import SidePanel


def screen_for(destination: to.Destination, nav: Navigator, services: Services) -> Screen:
    match destination:
        case to.Title():
            from game.ui.menus.title import TitleScreen

            return TitleScreen(nav, services, _attract_mode)
        case to.RushLobby():
            from game.ui.menus.rush_lobby import RushLobbyScreen

            return RushLobbyScreen(nav, services)
        case to.Lobby():
            from game.ui.menus.lobby import LobbyScreen

            return LobbyScreen(nav, services)
        case to.Mods():
            from game.ui.menus.mods import ModsScreen

            return ModsScreen(nav, services)
        case to.Settings():
            from game.ui.menus.settings import SettingsScreen

            return SettingsScreen(nav, services)
        case to.Help(level):
            from game.ui.menus.help import HelpScreen

            return HelpScreen(nav, services, level)
        case to.WorldMap(stop):
            from game.ui.menus.world_map import WorldMapScreen

            return WorldMapScreen(nav, services, stop)
        case to.PlayStop(stop) if services.journey.has_entered(stop.world):
            return screen_for(to.PlayLevel(*services.library.locate(stop)), nav, services)
        case to.PlayStop(stop) | to.WorldCard(stop):
            from game.ui.menus.world_card import WorldCardScreen

            return WorldCardScreen(nav, services, stop)
        case to.Ending():
            from game.ui.menus.ending import EndingScreen

            return EndingScreen(nav, services)
        case to.Browse(file, index):
            from game.ui.menus.browser import BrowserScreen

            return BrowserScreen(nav, services, file, index)
        case to.PlayLevel(file, index) if file.needs_legend(index):
            from game.ui.menus.legend import LegendScreen

            return LegendScreen(nav, services, file, index)
        case to.PlayLevel(file, index):
            from game.ui.play.level import LevelScreen

            level = file.levels[file.playable(index + 1)]
            if recording := saved_game(level):
                replay = to.Replay(file, level, services.library.options.applied_to(recording))
                return screen_for(replay, nav, services)
            if is_for_score(level):
                from game.ui.play.run import RunScreen

                return _with_debugger(RunScreen(nav, services, destination))
            return _with_debugger(LevelScreen(nav, services, destination))
        case to.PlayArcade():
            from game.ui.play.arcade import ArcadeScreen

            return _with_debugger(ArcadeScreen(nav, services, destination))
        case to.Playtest():
            from game.ui.play.playtest import PlaytestScreen

            return _with_debugger(PlaytestScreen(nav, services, destination))
        case to.Replay():
            from game.ui.play.replay import ReplayScreen

            return _with_debugger(ReplayScreen(nav, services, destination))
        case to.WatchBot():
            from game.ui.play.bot import BotScreen

            return _with_debugger(BotScreen(nav, services, destination))
        case to.Edit():
            from game.ui.editor.screen import EditorScreen

            return EditorScreen(nav, services, destination)
    raise LookupError(f"{destination} has no route")


def _attract_mode(services: Services) -> "AttractMode":
    from game.ui.menus.attract import AttractMode

    return AttractMode(services)


def _with_debugger(screen: "PlayScreen") -> Screen:
    def make_panel(game: "Gameplay", on_close: Callable[[], None]) -> "SidePanel":
        from game.ui.debugger.panel import Debugger

        return Debugger(game, on_close)

    screen.make_panel = make_panel
    return screen
