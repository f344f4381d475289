"""A place in a picture, on screen or on paper."""

Point = tuple[float, float]  # rightwards and downwards; on screen, in the layout's lengths
