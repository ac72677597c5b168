"""A small campaign of the tests' own, in place of the shipped one."""

from contextlib import contextmanager
from unittest import mock

from game.levels import campaign
from tests.ui.samples import level, pack

# Each word is a level's title, and one in lower case is a side level. All are won by "rrr".
WORLDS = {"pantry": "A B b c C", "keep": "D E e"}


@contextmanager
def own_campaign(folder, worlds=WORLDS):
    """Gives the stops by title."""
    for name in ("worlds", "levels"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    for number, (theme, titles) in enumerate(worlds.items(), 1):
        entries = "".join(
            f'{{ file = "{theme}", title = "{title}", side = {str(title.islower()).lower()} }},'
            for title in titles.split()
        )
        (folder / "worlds" / f"{number}.toml").write_text(
            f'title = "The {theme.title()}"\ntheme = "{theme}"\ncard = "Hello {theme}."\n'
            f"levels = [{entries}]"
        )
        levels = (
            level("#P + @#/" + "#" * 7, title, par=3, seed=100 * number + index)
            for index, title in enumerate(titles.split())
        )
        if not (file := folder / "levels" / f"{theme}.toml").exists():
            file.write_text(pack(*levels))
    _forget()
    try:
        with mock.patch.object(campaign, "DATA", folder):
            yield {stop.title: stop for stop in campaign.all_stops()}
    finally:
        _forget()


def _forget():
    campaign.worlds.cache_clear()
    campaign._stops.cache_clear()
