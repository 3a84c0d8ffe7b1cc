"""The stored picture of a page, with its verdict as it now stands drawn on it."""

import cv2
import numpy as np

from scanjudge.errors import ScanjudgeError, UsageError
from scanjudge.files.images import from_jpeg
from scanjudge.files.picture import Image
from scanjudge.games import game_named
from scanjudge.games.notation import parse_cells
from scanjudge.judging.unfinished import with_certificate
from scanjudge.report.overlay.draw import close_up, draw_overlay
from scanjudge.sheets.formats import layout_for
from scanjudge.sheets.sheet import BOXES
from scanjudge.tournament.model import ScheduledGame
from scanjudge.tournament.results.views import View
from scanjudge.tournament.storage.store import Store


def picture(
    store: Store,
    view: View,
    game: ScheduledGame | None,
    spot: str | None = None,
    width: int | None = None,
    proof: bytes | None = None,
) -> Image:
    """The overlay, which names the winner of the `game` and draws any `proof`, or with `spot` a close-up.

    It is no wider than `width`.
    """
    path = store.picture_path(view.scanned)
    try:
        upright = from_jpeg(path.read_bytes())
    except (OSError, ScanjudgeError) as error:
        cure = f"score {view.scanned.source} again, or restore {path} from a copy"
        raise ScanjudgeError(f"The picture of scan {view.id} is lost: {cure}.") from error
    spec, result = view.scanned.spec, view.result()
    layout = layout_for(spec, result.sheet)
    if spot is None:
        result = with_certificate(result, proof.decode()) if proof else result
        image = draw_overlay(upright, layout, result, game.summary if game and game.status == "done" else "")
    else:
        ids = (spot,) if spot in BOXES and layout.boxes else parse_cells(game_named(spec.game), layout.board, spot)
        if len(ids) != 1:
            raise UsageError(f"{spot[:40]!r} is not one place on the sheet: name a cell, a link or a box.")
        image = close_up(upright, layout, ids[0])
    if width is not None and 0 < width < image.shape[1]:
        size = width, max(1, round(image.shape[0] * width / image.shape[1]))
        return np.asarray(cv2.resize(image, size, interpolation=cv2.INTER_AREA), np.uint8)
    return image
