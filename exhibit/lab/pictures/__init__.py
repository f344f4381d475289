"""The pictures that `solve`, `compare` and `claims` draw, as PNG or SVG."""
