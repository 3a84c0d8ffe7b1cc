"""How much one request may ask for."""

from dataclasses import dataclass

MB = 2**20


@dataclass(frozen=True)
class Limits:
    upload: int
    """Bytes, as is `json`."""
    json: int
    effort: int
    """Of solving: each is some six seconds of one worker."""
    frame: int
    """Pixels along a camera's frame."""
    cameras: int
    """At once on each page, among all who have these limits."""
    own_cameras: int
    """Of one client, which may be a whole school."""


USUAL = Limits(upload=256 * MB, json=8 * MB, effort=5, frame=4096, cameras=12, own_cameras=12)
STRANGERS = Limits(upload=20 * MB, json=3 * MB, effort=1, frame=1920, cameras=4, own_cameras=2)
