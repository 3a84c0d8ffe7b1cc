"""The keys in the links. An event's are kept in its folder, with the port of `--lan`, to outlast a restart."""

import json
import secrets
from dataclasses import asdict, dataclass, field
from pathlib import Path

from scanjudge.errors import ScanjudgeError
from scanjudge.files.output import replace_private_file

FILE = "links.json"


def new_token() -> str:
    return secrets.token_urlsafe(16)


@dataclass(frozen=True)
class Links:
    player: str = field(default_factory=new_token)
    organiser: str = field(default_factory=new_token)
    port: int | None = None

    @classmethod
    def kept_in(cls, folder: Path | None) -> Links:
        """Or new ones, if it has none."""
        if folder is None or not (folder / FILE).exists():
            return cls()
        try:
            data = json.loads((folder / FILE).read_bytes())
            links = cls(str(data["player"]), str(data["organiser"]), int(data["port"] or 0) % 2**16 or None)
            if min(len(links.player), len(links.organiser)) < len(new_token()):
                raise ValueError("a token is too short")
        except (OSError, ValueError, LookupError, TypeError) as error:
            raise ScanjudgeError(f"Cannot read the links in {folder / FILE}: replace them with --new-links.") from error
        return links

    def keep_in(self, folder: Path) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            replace_private_file(folder / FILE, json.dumps(asdict(self)).encode())
        except OSError as error:
            raise ScanjudgeError(f"Cannot write in {folder} ({error.strerror}): give a writable folder.") from error
