"""What a request carries, checked. Whatever is wrong with it becomes one sentence."""

import json
import re
from collections.abc import Mapping
from typing import Any

from flask import g, request
from werkzeug.exceptions import RequestEntityTooLarge

from scanjudge.errors import UsageError
from scanjudge.web.limits import MB

MOST_NAME = 120
MOST_SERIAL = 10**12


def json_body() -> dict[str, Any]:
    if (request.content_length or 0) > g.limits.json:
        raise RequestEntityTooLarge(f"The request is more than {g.limits.json // MB} MB: send less at once.")
    try:
        body = json.loads(request.get_data(cache=False))
        json.dumps(body, ensure_ascii=False).encode()  # JSON can spell half a character, which no file can hold
    except ValueError, RecursionError:
        body = None
    if not isinstance(body, dict):
        raise UsageError("The request is not a JSON object: reload the page and try again.")
    return body


def field[T](body: Mapping[str, Any], name: str, kind: type[T], default: T | None = None) -> T:
    """A JSON field of exactly that type. With no `default` it must be there."""
    value = default if body.get(name) is None else body[name]
    if not isinstance(value, kind) or isinstance(value, bool) != (kind is bool):
        raise UsageError(f"The request's {name!r} is missing or of the wrong kind: reload the page and try again.")
    return value


def serial(body: Mapping[str, Any], name: str) -> int | None:
    """The number of a game, scan or decision, if it is given."""
    value = None if body.get(name) is None else field(body, name, int)
    if value is not None and not 0 < value <= MOST_SERIAL:
        raise UsageError(f"There is no such {name}: reload the page and try again.")
    return value


def number(name: str) -> int | None:
    """A whole number from the query, if it is given."""
    return _whole(name, request.args.get(name, ""))


def _whole(name: str, text: str) -> int | None:
    text = text.strip()
    if text and not re.fullmatch(r"[0-9]{1,12}", text):
        raise UsageError(f"The {name} cannot be {text[:20]!r}: give a whole number.")
    return int(text) if text else None


def flag(name: str) -> bool:
    return request.args.get(name, "").lower() not in ("", "0", "false", "no", "off")


def suggestions() -> dict[str, dict[str, str]]:
    """A player's answers about an upload's cells, by page."""
    try:
        pages = json.loads(request.args.get("answers", "{}"))
        if all(isinstance(mark, str) for answers in pages.values() for mark in answers.values()):
            return dict(pages)
    except ValueError, AttributeError, RecursionError:
        pass
    raise UsageError('Answers name a page, a cell and its mark, as in {"1": {"2,3": "X"}}.')


def numbers(name: str) -> list[int]:
    """Every value of a field of the query that may be repeated."""
    return [number for text in request.args.getlist(name) if (number := _whole(name, text)) is not None]


def label(default: str) -> str:
    """What to call an upload. It is only ever shown: no path is made from it."""
    name = re.split(r"[/\\]", request.args.get("name", ""))[-1]
    return "".join(filter(str.isprintable, name))[-MOST_NAME:] or default
