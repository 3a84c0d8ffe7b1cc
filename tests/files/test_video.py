"""Videos as files, through each door: the command, the Python functions, a tournament and the server."""

from functools import cache

import av
import cv2
import numpy as np
import pytest

import scanjudge
from scanjudge.files.decoders.video import frames_of
from scanjudge.files.picture import Frame, Picture
from scanjudge.pipeline.live import Camera
from scanjudge.pipeline.videos import list_pages
from tests.cli.helpers import SHEET, X_WINS, judge, marks, photo, rows
from tests.tournament.helpers import O_WINS, make, sheet_of
from tests.web.helpers import client_of, serving
from training.pictures.films import Film, write_video

RATE = 10


@cache
def two_sheets(first=SHEET, second=SHEET):
    return Film((640, 480), RATE).lay(first, X_WINS).rest(0.6).lay(second, O_WINS, 1).rest(0.6).frames


@pytest.fixture(scope="module")
def pile(tmp_path_factory):
    return write_video(tmp_path_factory.mktemp("video") / "pile.mp4", two_sheets(), RATE, index_first=True)


def test_a_phones_video_turned_in_ten_bit_hevc_with_sound_at_a_variable_rate(tmp_path):
    path = write_video(tmp_path / "IMG.mov", two_sheets(), RATE, "libx265", "yuv420p10le", turns=1, as_a_phone=True)
    *_, last = frames_of(path)
    assert np.abs(last.picture.decode(640).astype(int) - two_sheets()[-1]).mean() < 5
    done = judge(path, "--json")
    assert [(row["page"], row["winner"]) for row in rows(done)] == [(1, "X"), (2, "O")]
    assert 0.3 <= rows(done)[0]["time"] < 0.9 < 1.2 <= rows(done)[1]["time"] < 1.8
    assert sorted(file.name for file in tmp_path.glob("*.jpg")) == ["IMG.p1.verdict.jpg", "IMG.p2.verdict.jpg"]


@pytest.mark.parametrize(("name", "codec"), [("cut.mp4", "libx264"), ("cut.webm", "libvpx-vp9")])
def test_a_cut_off_video_gives_what_it_holds_and_says_so(tmp_path, name, codec):
    path = write_video(tmp_path / name, two_sheets(), RATE, codec, index_first=name == "cut.mp4")
    data = path.read_bytes()
    path.write_bytes(data[: len(data) * 6 // 10])
    done = judge(path, "--json", "--no-overlay")
    sheet, end = rows(done)
    assert (sheet["winner"], end["error"]["code"], done.exit_code) == ("X", "cut-short", 1)
    assert "cut short at 0:0" in end["verdict"]


def test_a_video_that_lost_its_index_says_so(tmp_path):
    data = write_video(tmp_path / "pile.mp4", two_sheets()[:3], RATE).read_bytes()
    assert "before its index" in scanjudge.judge(data[: len(data) // 2]).verdict


@pytest.mark.parametrize("text", ["ffconcat version 1.0\nfile pile.mp4\n", "#EXTM3U\n#EXTINF:2,\npile.mp4\n"])
@pytest.mark.parametrize("head", [b"", b"\0\0\0\x10ftypisom\0\0\0\0", b"\x1a\x45\xdf\xa3"])
def test_a_file_that_names_another_is_refused(pile, head, text):
    (path := pile.with_name("list.mp4")).write_bytes(head + text.encode())
    assert scanjudge.judge(path).error.code == "bad-file"


@pytest.mark.parametrize(("limit", "value"), [("MOST_MINUTES", 0.01), ("MOST_FRAME_PIXELS", 640 * 479)])
def test_a_video_past_a_limit_is_refused_unwatched(pile, monkeypatch, limit, value):
    monkeypatch.setattr(f"scanjudge.files.limits.{limit}", value)
    [result] = scanjudge.judge_all(pile)
    assert (result.error.code, result.time) == ("too-large", None)


def test_one_sheet_of_several_is_chosen_by_its_page(pile):
    assert marks(scanjudge.judge(pile.read_bytes(), page=2)) == O_WINS
    with pytest.raises(scanjudge.UsageError, match="several sheets"):
        scanjudge.judge(pile)
    assert "choose one from 1 to 2" in judge(pile, "--page", 3).output
    assert "--page N" in judge(pile, "--set", "3,3=O").output
    answered = judge(pile, "--page", 1, "--set", "3,3=O", "--no-overlay").output
    assert answered.startswith("No winner yet") and "page 1 at 0:00" in answered


def test_the_moving_part_of_a_live_photo_is_skipped_in_a_folder(tmp_path):
    photo(tmp_path / "IMG_1.JPG")
    for name in "IMG_1.MOV", "IMG_2.MOV":
        write_video(tmp_path / name, two_sheets()[:1], RATE)
    assert [ref.path.name for ref in list_pages([tmp_path], print)] == ["IMG_1.JPG", "IMG_2.MOV"]


@pytest.mark.parametrize(
    ("video_name", "video_marks", "seed", "seconds", "expected_winners"),
    [
        pytest.param("IMG.MP4", X_WINS, 0, 2, ["X"], id="live photo"),
        pytest.param("IMG.MOV", O_WINS, 1, 2, ["X", "O"], id="another game"),
        pytest.param("IMG.MOV", X_WINS, 1, 2, ["X", "X"], id="the same position on another sheet"),
        pytest.param("IMG.MOV", X_WINS, 0, 7, ["X", "X"], id="too long for a live photo"),
    ],
)
def test_a_video_with_a_photos_name_is_skipped_only_if_it_shows_that_photo(
    tmp_path, video_name, video_marks, seed, seconds, expected_winners
):
    cv2.imwrite(tmp_path / "IMG.JPG", Film((1600, 1200), RATE).lay(SHEET, X_WINS, slide=0).rest(0.1).frames[-1])
    film = Film((640, 480), RATE).lay(SHEET, video_marks, seed).rest(seconds)
    write_video(tmp_path / video_name, film.frames, RATE)
    assert [result.winner for result in scanjudge.judge_all(tmp_path)] == expected_winners


def write_tagged_copy(source, path, tags):
    with av.open(source) as original, av.open(path, "w", container_options={"movflags": "use_metadata_tags"}) as copy:
        copy.metadata.update(tags)
        stream = copy.add_stream_from_template(original.streams.video[0])
        for packet in filter(lambda packet: packet.size, original.demux()):
            packet.stream = stream
            copy.mux(packet)
    return path


def test_a_tagged_live_photo_is_skipped_by_its_header(pile, tmp_path):
    photo(tmp_path / "IMG.JPG")
    write_tagged_copy(pile, tmp_path / "IMG.MOV", {"com.apple.quicktime.content.identifier": "1"})
    assert [ref.path.name for ref in list_pages([tmp_path], print)] == ["IMG.JPG"]


def test_a_video_with_a_tag_that_is_not_utf8_is_read(pile, tmp_path):
    cv2.imwrite(tmp_path / "IMG.JPG", two_sheets()[-1])
    path = write_tagged_copy(pile, tmp_path / "IMG.MOV", {"title": "Caf? cup"})
    data = path.read_bytes()
    assert b"Caf? cup" in data
    path.write_bytes(data.replace(b"Caf? cup", "Café cup".encode("latin-1")))
    assert [result.winner for result in scanjudge.judge_all(tmp_path)] == ["O", "X", "O"]


@pytest.mark.parametrize(
    ("name", "codec", "options"),
    [
        ("stream.webm", "libvpx-vp9", {"live": "1"}),
        ("stream.mp4", "libx264", {"movflags": "empty_moov+frag_every_frame"}),
    ],
)
def test_a_stream_with_no_stated_duration_is_reported_if_truncated(tmp_path, name, codec, options):
    path = write_video(tmp_path / name, two_sheets(), RATE, codec, container_options=options)
    assert [result.winner for result in scanjudge.judge_all(path)] == ["X", "O"]
    data = path.read_bytes()
    sizes = [len(data) * 6 // 10, *([data.rindex(b"moof") + 20] if name == "stream.mp4" else [])]
    for size in sizes:
        path.write_bytes(data[:size])
        first, *_, last = scanjudge.judge_all(path)
        assert (first.winner, last.error.code) == ("X", "cut-short")


def test_padding_after_a_stream_is_no_truncation(tmp_path):
    path = write_video(tmp_path / "stream.webm", two_sheets(), RATE, "libvpx-vp9", container_options={"live": "1"})
    path.write_bytes(path.read_bytes() + bytes(500))
    assert [result.winner for result in scanjudge.judge_all(path)] == ["X", "O"]


@pytest.mark.parametrize("name", ["late.mkv", "late.mp4"])
def test_times_count_from_the_first_frame(tmp_path, name):
    results = list(scanjudge.judge_all(write_video(tmp_path / name, two_sheets(), RATE, start_seconds=7200)))
    assert [(result.winner, result.time < 2) for result in results] == [("X", True), ("O", True)]


def encode_pq(nits):
    power = (nits / 10_000) ** 0.1593017578125
    return ((0.8359375 + 18.8515625 * power) / (1 + 18.6875 * power)) ** 78.84375


def encode_hlg(nits):
    scene = (nits / 1000) ** (1 / 1.2)
    logarithmic = 0.17883277 * np.log(np.maximum(12 * scene - 0.28466892, 1e-9)) + 0.55991073
    return np.where(scene <= 1 / 12, np.sqrt(3 * scene), logarithmic)


@pytest.mark.parametrize("white_nits", [203, 800])
@pytest.mark.parametrize(("transfer", "encode"), [(16, encode_pq), (18, encode_hlg)])
def test_hdr_is_decoded_to_the_contrast_of_an_ordinary_video(tmp_path, transfer, encode, white_nits):
    expected = cv2.cvtColor(cv2.cvtColor(two_sheets()[-1], cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    signal = (65535 * encode(white_nits * (expected / 255) ** 2.2)).astype(np.uint16)
    tags = {"color_trc": transfer, "color_primaries": 9, "colorspace": 9}
    [frame] = frames_of(write_video(tmp_path / "hdr.mov", [signal], RATE, "libx265", "yuv420p10le", color_tags=tags))
    decoded = frame.picture.decode(640)
    paper_level, expected_paper_level = np.percentile(decoded, 90), np.percentile(expected, 90)
    assert 210 < paper_level < 240
    assert np.abs(decoded / paper_level - expected / expected_paper_level).mean() < 0.03


def write_matrix_video(path, planes, matrix):
    with av.open(path, "w") as video:
        stream = video.add_stream("libx264", RATE, {"qp": "0"}, width=64, height=64, pix_fmt="yuv444p")
        stream.cctx.colorspace = matrix
        video.mux([*stream.encode(av.VideoFrame.from_ndarray(planes, "yuv444p")), *stream.encode()])
    return path


@pytest.mark.parametrize("expected", [(200, 60, 30), (30, 40, 220), (230, 230, 230)])
def test_ycgco_keeps_its_colors(tmp_path, expected):
    blue, green, red = 16 + np.array(expected) * 219 / 255
    pixel = green / 2 + (red + blue) / 4, 128 + green / 2 - (red + blue) / 4, 128 + (red - blue) / 2
    planes = np.tile(np.round(pixel).astype(np.uint8)[:, None, None], (1, 64, 64))
    [frame] = frames_of(write_matrix_video(tmp_path / "ycgco.mp4", planes, 8))
    assert [frame.picture.decode(size)[5, 5].tolist() for size in (32, 64)] == [pytest.approx(expected, abs=2)] * 2


def test_an_unsupported_color_matrix_is_named(tmp_path):
    result = scanjudge.judge(write_matrix_video(tmp_path / "ictcp.mp4", np.zeros((3, 64, 64), np.uint8), 14))
    assert (result.error.code, "colour matrix (14)" in result.verdict) == ("bad-file", True)


def test_a_tournament_scores_a_video_once_however_often_it_is_given(tmp_path):
    event = make(tmp_path)
    path = write_video(tmp_path / "pile.mp4", two_sheets(sheet_of(event, 1), sheet_of(event, 2)), RATE)
    steps = []
    pages = event.score([path], progress=lambda *step: steps.append(step))
    assert [(page.page, page.game, page.account) for page in pages] == [(1, 1, "counted"), (2, 2, "counted")]
    assert steps[-1] == (2, 2)
    assert event.picture(pages[1].scan).startswith(b"\xff\xd8")
    with serving(event.folder) as server:
        again = client_of(server, "organiser").post("/api/sheets", path.read_bytes()).json["pages"]
    assert [page["account"] for page in again] == ["repeat", "repeat"]
    assert len(event.state().pages) == 2


@pytest.mark.parametrize("is_live", [False, True], ids=["video", "live camera"])
@pytest.mark.parametrize(("is_erased", "expected_status"), [(True, "review"), (False, "done")])
def test_a_winning_mark_that_is_seen_erased_does_not_count(tmp_path, is_live, is_erased, expected_status):
    event, film = make(tmp_path), Film((640, 480), RATE)
    one_short = {id: mark for id, mark in X_WINS.items() if id != "3,3"}
    for position in [one_short | {"3,3": "X"}, one_short][:: 1 if is_erased else -1]:
        film.lay(sheet_of(event, 1), position, slide=0).rest(1.5)
    if is_live:
        camera = Camera(every=True)
        for index, image in enumerate(film.frames):
            for taken in camera.see(Frame(index / RATE, Picture.of(image))):
                event.score_shown(taken.page, "camera")
    else:
        event.score([write_video(tmp_path / "game.mp4", film.frames, RATE)])
    assert event.state().games[0].status == expected_status
    if is_erased:
        [question] = event.state().review
        event.decide(question.choices[-1].action)
        assert event.state().games[0].status == "missing"


def test_the_table_gets_every_sheet_of_a_video_at_once(pile):
    with serving() as server:
        first = client_of(server).post("/api/judge", pile.read_bytes()).json
    assert (first["pages"], [each["result"]["winner"] for each in (first, *first["following"])]) == (2, ["X", "O"])
