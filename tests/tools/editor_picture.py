"""Takes the manual's screenshot of the editor: `python -m tests.tools.editor_picture`."""

from pathlib import Path

from game.ui.shell.destinations import Edit
from tests.ui.display import driven_window

PICTURE = Path(__file__).parents[2] / "docs" / "images" / "editor.png"
LEVEL = """format = 1

[legend]
C = "chaser"
k = "key"
D = "door"
i = "ice"
p = "plate"
g = "gate"
r = "red_crate"
R = "red_goal"
O = "portal_orange"
B = "portal_blue"

[[level]]
title = "Cold Storage"
map = '''
###############
#P  +  #  ... #
# k  3 D  #C# #
#  iiii#  ... #
#p r O #g######
########B  R#.#
#o..@    @  #.#
###############
'''
"""

if __name__ == "__main__":
    with driven_window((1280, 720)) as ui:
        written = ui.write(LEVEL)
        ui.app.push(Edit(written.rename(written.with_stem("cold-storage"))))
        ui.wait_until(lambda: ui.shows("out of reach"))
        ui.screenshot().quantize(255).save(PICTURE, optimize=True)
