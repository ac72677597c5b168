"""The manual's examples run, its links lead somewhere, and its reference is current."""

import re
import shlex
from pathlib import Path

import pytest

import game.mod
from game.cli import main
from game.levels.pack import LoadedPack
from tests.tools import reference

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
MODDING = "".join(
    (ROOT / "docs" / page).read_text(encoding="utf-8")
    for page in ("modding.md", "effects.md", "cookbook.md")
)


def blocks(label):
    return re.findall(rf"^```{label}\n(.*?)^```$", MODDING, re.MULTILINE | re.DOTALL)


SESSIONS = [part for block in blocks("console") for part in block.split("$ chompoban ")[1:]]


@pytest.mark.parametrize("session", SESSIONS, ids=lambda session: session.partition("\n")[0])
def test_a_command_prints_what_the_page_shows(session, tmp_path, monkeypatch, capsys):
    for name, text in blocks(r"\w+ file=(\S+)"):
        (tmp_path / name).write_text(text, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    command, _, shown = session.partition("\n")
    assert main(shlex.split(command)) == 0
    assert capsys.readouterr().out == shown


def test_the_reference_is_current():
    assert reference.PAGE.read_text(encoding="utf-8") == reference.page()


def test_mods_are_offered_every_component():
    catalogue = LoadedPack().catalogue()
    assert catalogue.components.keys() <= set(game.mod.__all__)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
