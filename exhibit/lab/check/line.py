"""One line of `theseus check`."""

from enum import StrEnum

from msgspec import Struct


class CheckOutcome(StrEnum):
    OK = "ok"
    REMARK = "remark"
    FAILED = "FAILED"


OK, REMARK, FAILED = CheckOutcome


class CheckLine(Struct, frozen=True):
    verdict: CheckOutcome
    subject: str
    text: str  # what was seen, and then what to do
