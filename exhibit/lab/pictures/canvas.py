"""A picture in the exhibit's look or light for print, drawn without a screen and saved as PNG or SVG."""

from functools import cache
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from assets import FOLDER
from exhibit.core.point import Point as Point
from exhibit.lab.output import write_file
from exhibit.lab.svg import element
from exhibit.screen import palette
from exhibit.screen.palette import Colour, mix

REGULAR = "AtkinsonHyperlegibleNext-Regular.ttf"
BOLD = "AtkinsonHyperlegibleNext-Bold.ttf"
FINE = 2  # a PNG is drawn this many times too large and then reduced, which smooths the edges
TRAIL, WORN_TRAIL = mix(palette.FLOOR, palette.BLUE, 0.75), mix(palette.FLOOR, palette.BLUE, 0.25)
VIOLET = (201, 167, 255)
ON_PAPER = {
    **dict.fromkeys((palette.GROUND, palette.PANEL, palette.FLOOR), palette.PAPER),
    **dict.fromkeys((palette.INK, palette.WALL), palette.BLACK),
    palette.RULE: (205, 205, 205),
    palette.DIM: (70, 70, 70),
    palette.AMBER: (150, 80, 0),
    palette.BLUE: (0, 90, 170),
    palette.GREEN: (0, 115, 60),
    palette.RED: (185, 30, 20),
    VIOLET: (115, 55, 175),
    TRAIL: (115, 175, 225),
    WORN_TRAIL: (210, 228, 244),
}
ANCHORS = {"l": "start", "m": "middle", "r": "end"}


@cache
def _font(face: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FOLDER / "fonts" / face, size * FINE)


def text_width(text: str, size: int, face: str = REGULAR) -> float:
    return _font(face, size).getlength(text) / FINE


def _fine(*points: Point) -> list[Point]:
    return [(x * FINE, y * FINE) for x, y in points]


class Canvas:
    def __init__(self, width: int, height: int, light: bool = False) -> None:
        self._inks = ON_PAPER if light else {}
        self.image = Image.new("RGB", (width * FINE, height * FINE))
        self._pen = ImageDraw.Draw(self.image)
        self._elements: list[str] = []
        self.box((0, 0), (width, height), palette.GROUND)

    def _note(self, tag: str, colour: Colour, text: str = "", **attributes: str | float) -> Colour:
        """For the SVG. Gives the colour to draw in."""
        ink = self._inks.get(colour, colour)
        self._elements.append(element(tag, text, fill=f"#{bytes(ink).hex()}", **attributes))
        return ink

    def box(self, corner: Point, opposite: Point, colour: Colour, radius: float = 0) -> None:
        (x, y), (right, bottom) = corner, opposite
        ink = self._note("rect", colour, x=x, y=y, width=right - x, height=bottom - y, rx=radius)
        self._pen.rounded_rectangle(_fine(corner, opposite), radius * FINE, ink)

    def disc(self, centre: Point, radius: float, colour: Colour) -> None:
        x, y = centre
        ink = self._note("circle", colour, cx=x, cy=y, r=radius)
        self._pen.ellipse(_fine((x - radius, y - radius), (x + radius, y + radius)), ink)

    def bar(self, one: Point, other: Point, width: float, colour: Colour) -> None:
        """A level or upright line with round ends."""
        (left, right), (top, bottom) = (sorted(pair) for pair in zip(one, other, strict=True))
        half = width / 2
        self.box((left - half, top - half), (right + half, bottom + half), colour, half if width > 3 else 0)

    def line(self, one: Point, other: Point, width: float, colour: Colour) -> None:
        """At any slope."""
        start, end = complex(*one), complex(*other)
        aside = (end - start) / abs(end - start) * 0.5j * width
        self.polygon(
            [(it.real, it.imag) for it in (start + aside, end + aside, end - aside, start - aside)], colour
        )

    def polygon(self, points: list[Point], colour: Colour) -> None:
        ink = self._note("polygon", colour, points=" ".join(f"{x:.1f},{y:.1f}" for x, y in points))
        self._pen.polygon(_fine(*points), ink)

    def text(
        self, at: Point, text: str, size: int, colour: Colour, face: str = REGULAR, anchor: str = "lm"
    ) -> None:
        """`anchor` is l, m or r, and then m: `at` is always half way up the line."""
        text = "".join(letter if letter.isprintable() else " " for letter in text)
        style: dict[str, str | float] = {
            "font_size": size,
            "font_weight": 700 if face == BOLD else 400,
            "text_anchor": ANCHORS[anchor[0]],
        }
        ink = self._note("text", colour, text, x=at[0], y=at[1] + size * 0.35, **style)
        self._pen.text(_fine(at)[0], text, ink, _font(face, size), anchor)

    def _svg(self) -> str:
        width, height = (side // FINE for side in self.image.size)
        opening = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" font-family="Atkinson Hyperlegible Next, Arial, sans-serif">'
        )
        return "\n".join([opening, *self._elements, "</svg>"])

    def _png(self) -> bytes:
        self.image.reduce(FINE).save(file := BytesIO(), "PNG")
        return file.getvalue()

    def save(self, path: Path) -> None:
        write_file(path, self._svg() if path.suffix.lower() == ".svg" else self._png())
