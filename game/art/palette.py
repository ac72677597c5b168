"""The game's palette: the colours by name, then the parts they play in menus."""

Colour = tuple[int, int, int, int]

INK: Colour = (16, 13, 30, 255)
NIGHT: Colour = (26, 22, 46, 255)
DUSK: Colour = (35, 31, 60, 255)
SHADE: Colour = (56, 52, 90, 255)
SLATE: Colour = (92, 92, 134, 255)
STEEL: Colour = (148, 154, 188, 255)
MIST: Colour = (205, 212, 232, 255)
WHITE: Colour = (255, 255, 255, 255)
CREAM: Colour = (255, 241, 208, 255)
YELLOW: Colour = (255, 214, 82, 255)
ORANGE: Colour = (255, 146, 56, 255)
SAND: Colour = (238, 184, 116, 255)
BARK: Colour = (118, 68, 54, 255)
PINK: Colour = (255, 150, 184, 255)
RED: Colour = (244, 72, 88, 255)
WINE: Colour = (150, 36, 76, 255)
LILAC: Colour = (206, 164, 255, 255)
VIOLET: Colour = (148, 98, 232, 255)
PLUM: Colour = (88, 54, 156, 255)
SKY: Colour = (96, 190, 255, 255)
BLUE: Colour = (62, 108, 240, 255)
AQUA: Colour = (104, 230, 214, 255)
LIME: Colour = (188, 244, 104, 255)
GREEN: Colour = (92, 200, 88, 255)
PINE: Colour = (36, 122, 82, 255)

BACKGROUND = INK
PANEL = NIGHT
PANEL_RAISED = DUSK
BORDER = SHADE
TEXT = CREAM
TEXT_DIM = STEEL
TEXT_FAINT = SLATE
ACCENT = YELLOW
SELECTED = PLUM
GOOD = LIME
WARNING = ORANGE
BAD = RED
INFO = SKY


def faded(colour: Colour, opacity: float) -> Colour:
    """`colour`, made see-through: an opacity of 0 is invisible and 1 is solid."""
    return (*colour[:3], round(255 * min(1.0, max(0.0, opacity))))
