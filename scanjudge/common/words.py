"""Numbers, lists and users' text in sentences."""

import re
from collections.abc import Sequence

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """The text on one line, with escapes for control characters and for the bytes of a name that are not UTF-8."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1].replace("\\udc", "\\x"), text)


def counted(number: int, thing: str, ending: str = "s") -> str:
    return f"{number} {thing}{ending * (number != 1)}"


def clock(seconds: float) -> str:
    """A time in a video, as a player shows it."""
    return "{}:{:02}".format(*divmod(int(seconds), 60))


def listed(items: Sequence[str], most: int, between: str = ", ") -> str:
    """The first `most` of them, and how many more there are."""
    return between.join(items[:most]) + (f" and {len(items) - most} more" if len(items) > most else "")


def named(ids: Sequence[str], most: int = 10**6) -> str:
    """Cells or links in a sentence. In a list each has brackets, or "3,1 3,2" would read as numbers."""
    return listed([f"({id})" if len(ids) > 1 and "," in id else id for id in ids], most, " ")
