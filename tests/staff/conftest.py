import pytest


@pytest.fixture
def visit(visit):
    """On the smallest screen, which is the quickest to draw."""
    return lambda **options: visit(**{"screen": {"width": 800, "height": 480}, **options})
