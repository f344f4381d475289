"""The build guide's pin table and drawings, made from the settings so that they cannot drift."""

from msgspec.structs import replace

from exhibit.host.settings import Settings
from exhibit.lab.drawings import wiring
from exhibit.lab.drawings.pins import pin_table
from exhibit.lab.drawings.plan import board_plan


def draw(settings: Settings, pitch: float) -> dict[str, str]:
    """Each file's name and text. Only real parts are wired; if none is real, the whole cabinet is."""
    buttons, lamps, board = settings.buttons, settings.lamps, settings.board
    finger = settings.finger.claimed_pins()
    if not any(settings.claimed_pins()):
        buttons, lamps = replace(buttons, driver="gpio"), replace(lamps, driver="gpio")
        board, finger = replace(board, driver="gpio"), settings.finger.pins.fitted()
    files = {
        "pins.md": pin_table(
            ("buttons", buttons, buttons.claimed_pins()),
            ("lamps", lamps, lamps.claimed_pins()),
            ("board", board, board.claimed_pins()),
            ("finger.pins", settings.finger.pins, finger),
        ),
    }
    if settings.cabinet.build == "reference":  # whose pieces and circuits are not the ones drawn here
        return files
    files["board.svg"] = board_plan(pitch, settings.finger.standoff)
    if buttons.claimed_pins():
        files["wiring-buttons.svg"] = wiring.buttons(buttons)
    if lamps.claimed_pins():
        files["wiring-lamps.svg"] = wiring.lamps(lamps)
    if board.claimed_pins():
        files["wiring-board.svg"] = wiring.board(board)
    if finger:
        files["wiring-safety.svg"] = wiring.safety(finger)
        files["wiring-finger.svg"] = wiring.finger(finger)
    return files
