"""The limits of size. Each is checked against a file's header, before any pixel is decoded."""

from scanjudge.errors import UnreadableError

MOST_JPEG_PIXELS = 260_000_000  # a JPEG is decoded at a fraction of its size; this also holds for a picture in a PDF
MOST_PIXELS = 150_000_000  # the other formats are decoded whole; A4 at 1,200 dpi is 139 million
MOST_SIDE = 65_535
MOST_BYTES = 500_000_000  # of a file that holds one picture
MOST_PAGES = 25_000
MOST_FRAME_PIXELS = 4096 * 2304  # of a video
MOST_MINUTES = 60
ENOUGH = 4000  # pixels along a page: what the reader asks for at most, and so the budget of a PDF's page


def check_pixels(width: int, height: int, most: int = MOST_PIXELS) -> None:
    if width * height > most or max(width, height) > MOST_SIDE:
        raise UnreadableError(
            "too-large",
            f"The picture is {width:,} by {height:,} pixels, past the limit of {most // 10**6} megapixels "
            f"and {MOST_SIDE:,} a side: save a smaller copy.",
        )


def check_bytes(size: int) -> None:
    if size > MOST_BYTES:
        raise UnreadableError(
            "too-large",
            f"The file is {size // 10**6:,} MB, past the limit of {MOST_BYTES // 10**6} MB: save it as a JPEG.",
        )


def check_video(width: int, height: int, seconds: float) -> None:
    if width * height > MOST_FRAME_PIXELS:
        message = f"The video is {width:,} by {height:,} pixels, past the limit of 4K: save a smaller copy."
        raise UnreadableError("too-large", message)
    if seconds > 60 * MOST_MINUTES:
        raise UnreadableError("too-large", f"The video is longer than the limit of {MOST_MINUTES} minutes: split it.")


def check_pages(count: int) -> None:
    if count > MOST_PAGES:
        raise UnreadableError("too-large", f"The file has more than {MOST_PAGES:,} pages: split it.")
    if count == 0:
        raise UnreadableError("bad-file", "The file has no pages: scan the sheets again.")
