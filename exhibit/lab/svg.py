"""The elements of an SVG file."""

from html import escape


def element(tag: str, text: str = "", **attributes: str | float) -> str:
    """`font_size` is written as font-size. Only the text may be a user's."""
    written = (
        f'{name.replace("_", "-")}="{value if isinstance(value, str) else format(value, "g")}"'
        for name, value in attributes.items()
    )
    return f"<{tag} {' '.join(written)}" + (f">{escape(text)}</{tag}>" if text else "/>")
