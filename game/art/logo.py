"""The title logo."""

from functools import cache

from PIL import Image

from resources.files import DATA

LOGO_FILE = DATA / "font" / "logo.png"


@cache
def logo() -> Image.Image:
    with Image.open(LOGO_FILE) as image:
        picture: Image.Image = image.convert("RGBA")
    return picture
