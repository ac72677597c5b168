"""The cookbook shows the shipped recipes as they are, and what it says to vary can be varied."""

import re

import pytest
from PIL import Image

from tests.recipes import RECIPES
from tests.tools.cookbook import PAGE, PICTURES, lines_of, strip

SECTION = r"^## (\w+)\n\n!\[.+?\]\(images/cookbook/\1\.png\)\n\n```toml mod=\1\n(.*?)```([^#]*)"
SECTIONS = re.findall(SECTION, PAGE.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)
STALE = "run python -m tests.tools.cookbook"

each_section = pytest.mark.parametrize(
    ("name", "lines", "advice"), SECTIONS, ids=[name for name, *_ in SECTIONS]
)


def test_every_recipe_has_a_section():
    assert sorted(name for name, *_ in SECTIONS) == sorted(RECIPES)


@each_section
def test_the_lines_are_the_mods_and_play_as_pictured(name, lines, advice):
    assert lines == lines_of(name), STALE
    with Image.open(PICTURES / f"{name}.png") as stored:
        assert stored.tobytes() == strip(name, lines).tobytes(), STALE


@each_section
def test_the_variation_changes_what_happens(name, lines, advice):
    line = re.findall(r"`((?!win)\w+ = [^`]+)`", advice)[0]
    varied, count = re.subn(rf"(?m)^{line.split()[0]} = .*$", line, lines, count=1)
    varied = varied if count else lines + line
    assert strip(name, varied).tobytes() != strip(name, lines).tobytes()
