"""What several routes answer with."""

from pathlib import PurePath

from flask import Response

FAILED = "scanjudge failed on this request: the terminal that runs it says why."
TYPES = {
    ".pdf": "application/pdf",
    ".csv": "text/csv",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ".html": "text/html",
    ".sgf": "application/x-go-sgf",
    ".zip": "application/zip",
    ".json": "application/json",
}


def download(data: bytes, name: str) -> Response:
    """`name` is the server's own, in plain ASCII."""
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(data, mimetype=TYPES[PurePath(name).suffix], headers=headers)
