"""Rosters in the shapes that schools and forms export: the right people, or a question that leads to them."""

import shlex

import pytest

from scanjudge.tournament import RosterQuestion, Tournament, read_roster
from tests.tournament.helpers import run

EVA_IAN, THREE = ["Eva Holm", "Ian Cox"], ["Eva Holm", "Ian Cox", "Uma Rao"]
UNASKED = {
    "halves in brackets": ("Name [last],Name [first],Set\nHolm,Eva,2\nCox,Ian,1", EVA_IAN),
    "long headers": ("Pupil Given Name,Pupil Family Name,Age\nEva,Holm,9\nIan,Cox,9", EVA_IAN),
    "a preferred name": ("Preferred First Name,Surname,Age\nEva,Holm,9\nIan,Cox,9", EVA_IAN),
    "a legal and a plain one": ("Legal Surname,Surname,Forename\nHolm-Ek,Holm,Eva\nCox,Cox,Ian", EVA_IAN),
    "a comma in the header": ("Nom, Prénom;Âge\nRoux, Léo;9\nBlanc, Inès;10", ["Roux, Léo", "Blanc, Inès"]),
    "one column for both": ('"Last, First name"\n"Holm, Eva"\n"Cox, Ian"', ["Holm, Eva", "Cox, Ian"]),
    "an empty column called name": ("Id,Name,Please type your name\n1,,Eva Holm\n2,,Ian Cox", EVA_IAN),
    "a form's question": ("Time,Tell us your name!,Year\n9:00,Eva Holm,5\n9:02,Ian Cox,6", EVA_IAN),
    "a parent's name": ("Name (guardian),Student\nOla Holm,Eva Holm\nSam Cox,Ian Cox", EVA_IAN),
    "a child's name": ("Parent name,Child's full name\nOla Holm,Eva Holm\nSam Cox,Ian Cox", EVA_IAN),
    "lists side by side": ("Player,Age,,Player,Age\nEva Holm,9,,Uma Rao,8\nIan Cox,9", THREE),
    "two surnames": ("Apellido 1;Apellido 2;Nombre\nPaz;Rey;Luz\nMar;Sol;Leo", ["Luz Paz Rey", "Leo Mar Sol"]),
    "a count": ("Cognome;Nome;Classe\nNeri;Ugo;1B\nGalli;Ida;1B\nAlunni: 2;;", ["Ugo Neri", "Ida Galli"]),
    "a sum": ("Namn;Poäng\nEva Holm;4\nIan Cox;3\nUma Rao;1\nSumma;8", THREE),
    "a total under the numbers": ("Nr,Naam,Groep\n1,Eva Holm,5\n2,Ian Cox,6\nAantal,2,", EVA_IAN),
    "a grade book": (
        "Surname,First name,Mail,Test\nMax points,,,20\nMean,,,12\nHolm,Eva,e@a.example,9\nCox,Ian,i@a.example,15",
        EVA_IAN,
    ),
    "a middle name": ("First name,Middle name,Last name\nEva,Mia,Holm\nIan,Rex,Cox", EVA_IAN),
    "a name with its halves": ("Name,First,Last\nEva Holm,Eva,Holm\nIan Cox,Ian,Cox", EVA_IAN),
    "a teacher and a town": ("Name,Teacher,Town\nEva,Ms Ek,Ely\nIan,Mr Oak,Rye", ["Eva", "Ian"]),
    "a column that nobody knows": ("Name,Hero\nEva Holm,Piet Hein\nIan Cox,John Nash", EVA_IAN),
    "one with one name": ("First,Last,Year\nEva,Holm,5\nIan,Cox,5\nSuri,,6", [*EVA_IAN, "Suri"]),
    "a late one with no number": ("No,Name,Year\n1,Eva Holm,5\n2,Ian Cox,5\n,Uma Rao,", THREE),
    "scores that add up by chance": ("Name,Wins\nEva,1\nIan,2\nUma,3", ["Eva", "Ian", "Uma"]),
    "a second Ian": ("Eva\nIan\nIan 2", ["Eva", "Ian", "Ian 2"]),
    "an unrated player": ("Name,Rating\nEva Holm,1500\nIan Cox,1400\nUma Rao,unrated", THREE),
    "a particle": ("Achternaam;Voornaam;Tussenv.\nDijk;Eva;van der\nCox;Ian;", ["Eva van der Dijk", "Ian Cox"]),
    "a maximum row": ("Student,No,Set,Essay\n Points possible,,,25\nEva Holm,4,A,21\nIan Cox,9,B,25", EVA_IAN),
    "no work set yet": ("Student,No,Set\n Points possible,,\nEva Holm,4,A\nIan Cox,9,B", EVA_IAN),
    "failed formulas": ("name\nEva Holm\n#N/A\nIan Cox\n#WERT!\n#N/A", EVA_IAN),
    "Excel's line breaks": ("name_x000D_,age\nEva Holm_x000D_,9\nIan_x000A_Cox,9", EVA_IAN),
    "Japanese": ("番号,氏名,組\n1,山田花,A\n2,佐藤空,B", ["山田花", "佐藤空"]),
}
ASKED = {
    "a maximum row in Spanish": ("Nombre,No,Grupo\nPuntos posibles,,\nEva Holm,4,A\nIan Cox,9,B", EVA_IAN),
    "a gradebook's first column": ("Student\n Points possible\nEva Holm\nIan Cox", EVA_IAN),
    "Turkish halves": ("Adı;Soyadı;Sınıf\nEce;Kaya;5A\nAli;Demir;5B", ["Ece Kaya", "Ali Demir"]),
    "Polish": ("Lp.;Uczeń;Opiekun\n1;Ola Lis;Jan Lis\n2;Iga Bąk;Ewa Bąk", ["Ola Lis", "Iga Bąk"]),
    "Hungarian halves": ("Vezetéknév,Keresztnév\nKiss,Anna\nNagy,Bence", ["Kiss Anna", "Nagy Bence"]),
    "a surname under Name": ("Name;Rufname\nHolm;Eva\nCox;Ian", ["Holm Eva", "Cox Ian"]),
    "two who could be meant": ("Name,Pupil\nOla Holm,Eva Holm\nSam Cox,Ian Cox", EVA_IAN),
    "two questions": ("Your name,Name of the entrant\nOla Holm,Eva Holm\nSam Cox,Ian Cox", EVA_IAN),
    "two first names": ("Legal forename,Chosen forename,Surname\nEvelyn,Eva,Holm\nJan,Ian,Cox", EVA_IAN),
    "a class in each column": ("Owls,Foxes\nEva Holm,Uma Rao\nIan Cox,", THREE),
    "a Finnish header": ("Oppilas\nEva Holm\nIan Cox\nUma Rao", THREE),
    "a Finnish total": ("Nimi;Pisteet\nEva Holm;4\nIan Cox;3\nUma Rao;1\nYhteensä;8", THREE),
    "a count in words": ("name\nEva Holm\nIan Cox\nUma Rao\n3 oppilasta", THREE),
    "a heading among them": ("Name,Age\nEva Holm,9\nIan Cox,9\nReserves,\nUma Rao,8", THREE),
    "one name and no address": (
        "First,Last,Mail\nEva,Holm,e@a.example\nIan,Cox,i@a.example\nSuri,,",
        [*EVA_IAN, "Suri"],
    ),
    "halves with no header": ("Eva,Holm,5\nIan,Cox,6", EVA_IAN),
    "a maximum row in German": ("Name;Test\nHöchstpunktzahl;20\nEva Holm;18\nIan Cox;20", EVA_IAN),
    "a header of two words": ("Ime Prezime\nEva Holm\nIan Cox", EVA_IAN),
    "a header in no known words": ("Igama lomfundi\nEva Holm\nIan Cox\nUma Rao", THREE),
    "Vietnamese": ("STT,Họ và tên,Lớp\n1,Lê Văn An,5A\n2,Trần Thị Hoa,5B", ["Lê Văn An", "Trần Thị Hoa"]),
}


@pytest.mark.parametrize("shape", UNASKED)
def test_the_right_people_with_no_question(shape):
    text, names = UNASKED[shape]
    assert list(read_roster(text).names) == names


@pytest.mark.parametrize("shape", ASKED)
def test_a_question_whose_flags_give_the_right_people(shape, tmp_path):
    text, names = ASKED[shape]
    (roster := tmp_path / "class.csv").write_text(text, encoding="utf-8")
    with pytest.raises(RosterQuestion) as asked:
        read_roster(text)
    shown = run("new", tmp_path / "cup", "--roster", roster, code=2).stderr
    assert not (tmp_path / "cup").exists()
    given = []
    for k, pick in enumerate(asked.value.picks):
        assert f"{pick.flags} for {pick.gives}" in shown
        try:
            read_roster(text, column=pick.column, skip_rows=pick.skip_row, keep_rows=pick.keep_row)
        except ValueError:
            continue
        run("new", tmp_path / str(k), "--roster", roster, *shlex.split(pick.flags))
        given.append([line.player for line in Tournament(tmp_path / str(k)).state().standings])
    assert names in given


@pytest.mark.parametrize(
    "text",
    [
        "Name,Elo (national)\nEva Holm,1480\nIan Cox,990",
        "Name,Rating change,Club rating\nEva Holm,12,1480\nIan Cox,7,990",
        "Name,Rating,Club\nEva Holm,1,480,\nIan Cox,990,Owls",
        "Name,Rating,,Name,Rating\nEva Holm,1480,,Ian Cox,990",
        "Name,Rating\nEva Holm,1480.3333\nIan Cox,990.125",
    ],
)
def test_ratings_go_with_their_players(text):
    assert read_roster(text).ratings == {"Eva Holm": 1480, "Ian Cox": 990}


def test_what_only_looks_like_ratings_is_told():
    roster = read_roster("Name,Born,Styrka\nEva Holm,2011,1480\nIan Cox,1984,990")
    assert not roster.ratings and "If the column 'Styrka' holds ratings" in roster.notes[0]


def test_columns_are_joined_in_the_order_given():
    assert read_roster("A,B,C\nHolm,x,Eva\nCox,y,Ian", column=["C", "1"]).names == tuple(EVA_IAN)
