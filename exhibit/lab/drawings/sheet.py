"""A sheet of paper, in SVG."""

from html import escape

from exhibit.lab.svg import element

INK, FAINT, BLUE, RED, TINT = "#1b2029", "#7a8699", "#0b6a8c", "#b3261e", "#eef1f5"
MARGIN = 24


class DrawingSheet:
    """It grows downwards: `y` is where the free paper begins."""

    def __init__(self, title: str, width: float = 1080) -> None:
        self.width = width
        self.y = 64.0
        self._title = title
        self._marks: list[str] = []
        self.text(MARGIN, 40, title, size=22, weight="bold")

    def add(self, tag: str, text: str = "", **attributes: str | float) -> None:
        self._marks.append(element(tag, text, **attributes))

    def text(
        self,
        x: float,
        y: float,
        text: str,
        anchor: str = "start",
        colour: str = INK,
        size: float = 13,
        weight: str = "normal",
    ) -> None:
        self.add("text", text, x=x, y=y, text_anchor=anchor, fill=colour, font_size=size, font_weight=weight)

    def line(self, *points: tuple[float, float], colour: str = INK, fill: str = "none") -> None:
        written = " ".join(f"{x:g},{y:g}" for x, y in points)
        self.add("polyline", points=written, stroke=colour, fill=fill)

    def box(self, x: float, y: float, width: float, height: float, fill: str = TINT) -> None:
        self.add("rect", x=x, y=y, width=width, height=height, stroke=INK, fill=fill)

    def circle(self, x: float, y: float, radius: float, fill: str = "white", colour: str = INK) -> None:
        self.add("circle", cx=x, cy=y, r=radius, stroke=colour, fill=fill)

    def heading(self, text: str) -> None:
        self.text(MARGIN, self.y + 22, text, size=16, weight="bold")
        self.y += 34

    def notes(self, *lines: str) -> None:
        for line in lines:
            self.text(MARGIN, self.y + 14, line)
            self.y += 20

    def svg(self) -> str:
        lines = [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {self.width:g} {self.y + MARGIN:g}" '
            'font-family="sans-serif" stroke-width="1.3">',
            f"<title>{escape(self._title)}</title>",
            '<rect width="100%" height="100%" fill="white"/>',
            *self._marks,
            "</svg>",
        ]
        return "\n".join(lines) + "\n"
