import io
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scanjudge.errors import UsageError
from scanjudge.tournament import Roster, read_roster

NAMES = ("Ada Lovelace", "Zoë Müller", "Søren Ek")
TABLE = "name,class\nAda Lovelace,7b\nZoë Müller,7a\nSøren Ek,8c\n"
LIST = "\n".join(NAMES)
SAME = {
    "plain": TABLE,
    "semicolons": TABLE.replace(",", ";"),
    "tabs": TABLE.replace(",", "\t"),
    "bars": TABLE.replace(",", " | "),
    "aligned": TABLE.replace(",", "    "),
    "hint": "sep=;\n" + TABLE.replace(",", ";"),
    "old mac": TABLE.replace("\n", "\r"),
    "windows": TABLE.replace("\n", "\r\n") + "\x1a",
    "blank rows": "\n" + TABLE.replace("\n", "\n,\n\n"),
    "title": "Spring Cup, 2026\n\n" + TABLE,
    "title that says players": "Players\n" + TABLE,
    "title with a name": "Name,Spring Cup\nRoom,12\n\n" + TABLE,
    "header in capitals": TABLE.replace("name", " NAME "),
    "player": TABLE.replace("name", "Player (required)"),
    "header again": TABLE.replace("Søren", "name,class\nSøren"),
    "total": TABLE + "\nTotal,3\nExported on 3 May\n",
    "later column": "No;Team name;Name\n1;Owls;Ada Lovelace\n2;Owls;Zoë Müller\n3;Foxes;Søren Ek",
    "number headed player": "Player,Name\n1,Ada Lovelace\n2,Zoë Müller\n3,Søren Ek",
    "two halves": "Last name,First name\nLovelace,Ada\nMüller,Zoë\nEk,Søren",
    "german halves": "Name;Vorname\nLovelace;Ada\nMüller;Zoë\nEk;Søren",
    "name and surname": "Name,Surname\nAda,Lovelace\nZoë,Müller\nSøren,Ek",
    "quoted": 'class, name\n7b, "Ada Lovelace"\n7a, "Zoë Müller"\n"8c", "Søren Ek"',
    "stray quote": TABLE.replace("7b", '"7b'),
    "kept as text": TABLE.replace("Ada Lovelace", '="Ada Lovelace"'),
    "odd spaces": TABLE.replace("Ada Lovelace", " Ada\xa0 Lovelace\u200b").replace("ë", "e\u0308"),
    "list": LIST,
    "list with a header": "Names:\n" + LIST,
    "list with a title": "Hex club 2026\n" + LIST,
    "list with a title apart": "Tuesday afternoon\n\n" + LIST,
    "list with a gap": LIST.replace("\n", "\n\n", 1),
    "numbered": "\n".join(f"{k}. {name}" for k, name in enumerate(NAMES, 1)),
    "one line": ", ".join(NAMES),
    "no header": TABLE.partition("\n")[2],
}


@pytest.mark.parametrize("variant", SAME)
def test_ordinary_rosters_give_the_same_players(variant):
    assert read_roster(SAME[variant].encode()).names == read_roster(SAME[variant]).names == NAMES


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_unicode_needs_no_guess(encoding):
    roster = read_roster(TABLE.encode(encoding))
    assert (roster.names, roster.notes) == (NAMES, ())


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", NAMES),
        ("cp1252", ("Søren", "Émile O’Neil", "François")),
        ("cp850", ("Jürgen Groß", "Zoë Müller", "Søren")),
        ("cp1250", ("Łukasz Wójcik", "Michał Żak")),
        ("cp1251", ("Анна Иванова", "Борис Петров", "Юлия Чайка")),
        ("cp1253", ("Γιώργος Παπαδόπουλος", "Ελένη Νικολάου")),
        ("cp932", ("山田太郎", "佐藤さくら", "鈴木一郎")),
    ],
)
def test_an_old_code_page_is_guessed_and_told(encoding, names):
    roster = read_roster("\n".join(["name", *names]).encode(encoding))
    assert roster.names == names
    assert names[-1] in roster.notes[0] or names[0] in roster.notes[0]


@pytest.mark.parametrize(("encoding", "names"), [("cp1250", ("Dvořák", "Eva")), ("mac-roman", ("Zoë Müller", "Søren"))])
def test_a_guess_is_shown_and_can_be_overruled(encoding, names):
    data = "\n".join(["name", *names]).encode(encoding)
    guessed = read_roster(data)
    assert guessed.names[0] in guessed.notes[0]
    assert read_roster(data, encoding=encoding) == Roster(names)


def test_rows_added_in_another_encoding_are_shown_as_they_were_read():
    roster = read_roster("name\nZoë\n".encode() + "Søren\n".encode("cp1252"))
    assert all(name in roster.notes[0] for name in roster.names)


@pytest.mark.parametrize("header", ["", "name\n"])
def test_surname_first_stays_one_name(header):
    assert read_roster(header + "Lee, Bo\nEk, Søren").names == ("Lee, Bo", "Ek, Søren")


def test_odd_names_are_names():
    names = ("=1+1", "<b>", "Nan", "Null", "007", '"Big" Jim', "Child", "李明", "Total Eclipse")
    assert read_roster("\n".join(["name", *names])).names == names


def test_whatever_is_left_out_is_told():
    notes = " ".join(read_roster("Cup\n" + TABLE + ",9a\nTotal,3").notes)
    assert all(words in notes for words in ("'Cup'", "row 6", "'Total'"))


def test_a_column_can_be_chosen():
    text = "Kid,Coach\nAda,Pat\nBen,Sam"
    assert read_roster(text, column="kid").names == ("Ada", "Ben")
    assert read_roster("Pat,Ada\nSam,Ben", column="2").names == ("Ada", "Ben")


def workbook(hidden=(), **sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        for row in hidden:
            sheet.row_dimensions[row].hidden = True
    book.save(file)
    return file.getvalue()


def test_a_workbook():
    rows = [["Cup"], [], [None, "No", "NAME"], [None, 1, "Ada"], [], [None, 2, "=1+1"], [None, 3, 42]]
    roster = read_roster(workbook(Notes=[["Bring pens"]], Players=rows))
    assert roster.names == ("Ada", "=1+1", "42")
    assert "'Notes'" in roster.notes[0]


def test_rows_that_a_filter_hides_are_left_out_unless_they_are_kept():
    data = workbook(hidden=[3], A=[["name"], ["Ada"], ["Ben"], ["Cleo"]])
    roster = read_roster(data)
    assert roster.names == ("Ada", "Cleo") and "hidden in the workbook: row 3" in roster.notes[0]
    assert read_roster(data, keep_rows=[3]).names == ("Ada", "Ben", "Cleo")


def test_a_workbooks_sheet_is_asked_for_and_can_be_chosen():
    data = workbook(Owls=[["Ada"], ["Ben"]], Adults=[["name"], ["Ms Ek"], ["Mr Oak"]])
    with pytest.raises(UsageError, match="Add --sheet Owls for"):
        read_roster(data)
    assert read_roster(data, sheet="owls") == Roster(("Ada", "Ben"))
    with pytest.raises(UsageError, match="choose 'Owls', 'Adults'"):
        read_roster(data, sheet="Foxes")


def other_zip():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("content.xml", "")
    return file.getvalue()


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("Cup\n\nname\nAda\n\nBen\nada ", "rows 4 and 7"),
        (workbook(A=[["name"], ["Ada"], ["Ben"], ["Ada"]]), "rows 2 and 4"),
        ("name,class\nLee, Bo,7b\nAda,7a", "Row 2"),
        ("name,class\nAda,7a\nBen,7a\n\nclass,name\n7b,Cleo", "Row 5"),
        ("Kid,Coach\nAda,Pat\nBen,Sam", "no column called name"),
        ("name\nZo\ufffd\nAda", "row 2"),
        ("name\nAda", "one player"),
        (b"", "no players"),
        ("name\nAda\n" + "x" * 81, "row 3"),
        ("\n".join(f"Player{k}" for k in range(1001)), "1000 players"),
        (b"%PDF-1.4\nAda\nBen", "not CSV"),
        (b"\xd0\xcf\x11\xe0 an old workbook", "not CSV"),
        (other_zip(), "not CSV"),
        (b"a" * 10_000_001, "10 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 25 else "",
)
def test_a_bad_roster_is_refused_with_its_cause(source, words):
    with pytest.raises(UsageError, match=words):
        read_roster(source)


PIECES = st.sampled_from(["name", "first", "Ada", "Bo", "7", ",", ";", "\t", '"', "\n", "\r", " ", "sep=", "é", "\0"])


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.binary(max_size=60) | st.lists(PIECES, max_size=20).map("".join), st.sampled_from([None, "2", "Bo"]))
def test_any_input_gives_names_or_one_line(source, column):
    try:
        names = read_roster(source, column=column).names
    except UsageError as error:
        assert "\n" not in str(error)
    else:
        assert len(set(names)) == len(names) > 1
