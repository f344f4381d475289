"""Kind words for when the board or the finger is not as a machine would like."""

from exhibit.core.finger import FingerState
from exhibit.core.texts import Caption, Phrase, badge, body, headline

FINGER_WALLED_IN = Caption(
    headline("Walls on all four sides!"),
    body("It can never leave this square, so we stop it. Press Left to change the maze."),
)
FINGER_RESTS = Caption(
    headline("The real finger needs a rest."),
    body("Nothing is lost. The same machine carries on, here on the screen."),
)
LONG_RUN = Caption(
    headline("This one will take a while."),
    body("Stay and watch the real finger, or press Right to finish quickly on the screen."),
)


def interrupted(finger: FingerState) -> Caption:
    if finger.stop_latched:
        return Caption(
            headline("The emergency stop is on."),
            body(
                "The finger stays still until our staff have looked at it. Press Go to continue on the screen."
            ),
        )
    if finger.lid_open:
        return Caption(
            headline("The lid is open, so it waits."),
            body("Shut the lid and press Go. Or press Go now to continue on the screen."),
        )
    return Caption(headline("Ready to carry on."), body("It has forgotten nothing. Press Go."))


def why_on_screen(finger: FingerState) -> Phrase:
    if finger.lid_open and not (finger.stop_latched or finger.given_up):
        return badge("Lid open: screen only")
    return badge("On screen only")
