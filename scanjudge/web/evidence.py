"""What the browser holds of a board, in place of the server: its reading and its upright picture.

It sends them back with each answer, claim and hand-in, under a seal that shows them to be this server's own.
"""

import base64
import hashlib
import hmac
import json
import secrets
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from flask import current_app
from werkzeug.exceptions import Gone

from scanjudge.errors import UsageError
from scanjudge.judging.reading import Reading
from scanjudge.judging.stored import reading_from_json
from scanjudge.web import params

LONGEST_WORD = 40
NOT_CELLS = 'Answers and claims name cells of the board, as in {"2,3": "X"} and ["1,3", "2,3"].'


@dataclass(frozen=True)
class Evidence:
    """`reading` is JSON, and `picture` a JPEG in base64."""

    reading: str
    picture: str

    @classmethod
    def in_request(cls, body: Mapping[str, Any]) -> Evidence:
        given = params.field(body, "evidence", dict)
        reading, picture, seal = (params.field(given, name, str) for name in ("reading", "picture", "seal"))
        evidence = cls(reading, picture)
        if not hmac.compare_digest(seal.encode(), evidence.sealed(sealing_key())["seal"].encode()):
            raise Gone("This server did not read that photo, or has been restarted since: send the photo again.")
        return evidence

    @property
    def ticket(self) -> str:
        """What an event knows it by, however often it is handed in."""
        return hashlib.sha256(f"{len(self.reading)} {self.reading}{self.picture}".encode()).hexdigest()

    def sealed(self, key: bytes) -> dict[str, str]:
        return asdict(self) | {"seal": hmac.digest(key, self.ticket.encode(), "sha256").hex()}

    def read(self) -> Reading:
        return reading_from_json(json.loads(self.reading))

    def jpeg(self) -> bytes:
        return base64.b64decode(self.picture)


def sealing_key() -> bytes:
    """That of the server whose request is in hand. It lasts for one run."""
    return bytes(current_app.extensions.setdefault("sealing key", secrets.token_bytes(32)))


def answers_in(body: Mapping[str, Any]) -> dict[str, str]:
    answers = params.field(body, "answers", dict, {})
    if not all(map(is_word, [*answers, *answers.values()])):
        raise UsageError(NOT_CELLS)
    return answers


def is_word(given: object) -> bool:
    return isinstance(given, str) and len(given) < LONGEST_WORD


def in_base64(jpeg: bytes) -> str:
    return base64.b64encode(jpeg).decode()
