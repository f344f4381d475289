"""The controller's outline, in millimetres from its lower left corner, seen from above."""

CONTROLLER_SIZE = (200.0, 140.0)
CONTROLLER_HOLES = ((4.0, 4.0), (4.0, 136.0), (196.0, 136.0), (196.0, 30.0), (100.0, 136.0), (100.0, 4.0))
# The Pi hangs under the lower edge, face up. These are its two holes beside its header, which lies midway.
CONTROLLER_PI_HOLES = ((138.5, 3.5), (196.5, 3.5))
