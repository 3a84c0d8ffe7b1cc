"""Which rules gave a verdict. One that is stored is used only under the same rules."""

import hashlib
from functools import cache
from pathlib import Path


@cache
def rules_version() -> str:
    """A digest of the code that judges, so that no correction of a rule can forget to change it."""
    package = Path(__file__).parents[1]
    files = sorted(path for part in ("games", "judging") for path in (package / part).rglob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:12]
