"""Holds each caption that a visitor sees to the soak's own account of what happened.

Every headline and body is listed by its English text: with a check, or in `unchecked` with the reason for none.
"""

from collections.abc import Iterator

from exhibit.core.texts import Caption
from exhibit.lab.soak.captions import board, dice, mapper, race, reader, relays, shannon, wallace
from exhibit.lab.soak.captions.account import Account, Check
from exhibit.lab.soak.captions.unchecked import UNCHECKED

__all__ = ["CHECKS", "UNCHECKED", "Account", "objections"]

UNLISTED_ROLES = ("speech", "card", "line")  # the last two are a history card's prose and source
CHECKS: dict[str, Check] = {
    text: check
    for module in (board, shannon, relays, wallace, dice, mapper, race, reader)
    for text, check in module.CHECKS.items()
}


def _holds(text: str, account: Account) -> bool:
    try:
        return bool(CHECKS[text](account))
    except LookupError:  # it speaks of something that has not happened at all
        return False


def objections(caption: Caption, account: Account) -> Iterator[str]:
    account.read(caption)
    say = account.on.visit.visitor.language.say
    for phrase in account.phrases:
        if phrase.text in CHECKS:
            if not _holds(phrase.text, account):
                yield f"“{say(phrase)}” is not so"
        elif (
            phrase.role not in UNLISTED_ROLES
            and phrase.text not in UNCHECKED
            and phrase not in account.on.exhibit.content.phrases
        ):
            yield f"“{phrase.text}” has no entry in {__name__}"
