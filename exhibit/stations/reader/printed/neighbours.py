"""The layer that overrides the networks where two characters are printed alike, as l and I often are."""

from collections.abc import Collection, Sequence

from exhibit.stations.reader.printed.strips import ALIKE, differences
from exhibit.stations.reader.printed.typeface import Typeface

VOWELS = "aeiouyàâäéèêëíîïóôöúùûü"
# The pairs that neighbours can tell apart, each with the difference below which the networks cannot
TWINS = {"Il": 0.12, "I1": ALIKE, "l1": ALIKE, "l|": ALIKE, "I|": ALIKE, "O0": ALIKE}


def twins_in(typeface: Typeface) -> dict[str, set[str]]:
    """For each sign: itself, and those that are printed like it."""
    signs = [letter.sign for letter in typeface.letters]
    twins = {sign: {sign} for sign in signs}
    for pair, least in TWINS.items():
        these, those = (typeface.pictures[[it == sign for it in signs]] for sign in pair)
        if (differences(these, those) < least).any():
            for sign in pair:
                twins[sign].update(pair)
    return twins


def by_neighbours(word: Sequence[Collection[str]], signs: Sequence[str]) -> list[str]:
    """`word` has the signs that each place might be, and `signs` has the networks' choice."""
    plain = [sign if len(choices) == 1 else "" for choices, sign in zip(word, signs, strict=True)]
    chosen = list(signs)
    for place, choices in enumerate(word):
        if len(choices) > 1:
            wanted = _kind_between(
                "".join(chosen[:place]), signs[place], "".join(plain[place + 1 :]), len(word) - place
            )
            fitting = sorted(sign for sign in choices if _kind(sign) == wanted)
            if fitting and signs[place] not in fitting:
                chosen[place] = fitting[0]
    return chosen


def _kind(sign: str) -> str:
    return "small" if sign.islower() else "capital" if sign.isupper() else "digit" if sign.isdigit() else ""


def _kind_between(before: str, sign: str, after: str, left: int) -> str:
    """`after` lacks the characters that are in question, and `left` counts from this one to the word's end."""
    last, following = _kind(before[-1:]), _kind(after[:1])
    if last == "small" or (before[-1:] in ("'", "’") and len(before) > 1):  # tall, we'll
        return "small"
    if "digit" in (last, following):
        return "digit"
    if last == "capital":  # ALIVE, Alive, All, III
        return following or ("small" if len(before) == 1 and left > 1 and before != "I" else "capital")
    if following == "small" and not (sign.isdigit() and after.startswith("st")):
        # A word begins "la" or "In", and seldom "Ia" or "ln".
        return "small" if after[0] in VOWELS else "capital"
    return following.replace("small", "") or _kind(sign).replace("small", "capital")
