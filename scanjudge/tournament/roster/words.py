"""The words that rosters use. They only spare a question or raise one: the rules that use them are elsewhere."""

import re


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


NAME = _words("""name fullname playername studentname pupilname participantname displayname names namesurname
    nameandsurname firstandlastname nom nombre nome naam navn namn nimi imięinazwisko jméno név имя фио όνομα
    ονοματεπώνυμο 名前 氏名 姓名 이름 שם الاسم""")
PLAYER = _words("""player players student students pupil pupils participant participants competitor competitors
    entrant entrants member members child spieler teilnehmer schüler joueur joueurs élève jugador jugadores alumno
    игрок участник kind enfant leerling elev aluno alunno""")
GIVEN = _words("""firstname first forename givenname given christianname vorname prénom prenom voornaam fornavn
    förnamn etunimi imię""")
FAMILY = _words("""lastname last surname familyname family secondname nachname familienname nomdefamille apellido
    apellidos cognome sobrenome achternaam efternavn etternavn efternamn sukunimi nazwisko příjmení фамилия επώνυμο""")
HALF = _words("name nom nombre nome naam navn namn jméno имя όνομα")  # beside the other half, they are one half
BARE = _words("first last given family")  # which speak of a name only alone, or with that word
ADULT = re.compile(
    r"parent|guardian|carer|mother|father|teacher|tutor|coach|contact|emergency|eltern|erziehung|lehrer|mutter|vater"
    r"|responsable|padre|madre|genitor|ouder|opponent|partner"
)
THING = re.compile(
    r"(class|klas|clase|form|group|grup|team|school|schule|école|club|verein|house|town|city|ville|stadt|ort|country"
    r"|land|address|email|mail|user|login|nick|middle|gender|sex|role|status|level|rating|grade|year|colou?r|note"
    r"|comment|remark|language|paid|present|title|room|table|event|tournament|course|subject|division|section"
    r"|categor|initial)(e?s|e|o|a|y|ies|sen?|pe|name|n)*"
)
TITLE = re.compile(
    r":$|\b(19|20)\d\d\b|\b(roster|tournament|cup|club|class|list|players|pupils|entries|championship|league|report)\b",
    re.IGNORECASE,
)
NO_PLAYER = re.compile(
    r"#\s|#\w+\s|//|\W*$|(grand |sub)?totals?\b(\W*$|\W*\d|.*:| players| pupils)"
    r"|\(?\d+ (players|pupils|students|rows?)\b"
    r"|(exported|generated|printed|updated|created|source|notes?)(:| on | by | at | from | \d)|page \d|end of ",
    re.IGNORECASE,
)
SUMMARY = re.compile(
    r"\b(date|points|average|mean|median|count|sum|maximum|possible|total\w*|summ[ea]|gesamt\w*|anzahl"
    r"|durchschnitt|effectif|moyenne|somme|promedio|totaal|razem|итого|всего|合計)\b",
    re.IGNORECASE,
)
SPEAK_OF_NAMES = _words("""ad adı adi soyad soyadı soyadi isim öğrenci nama siswa peserta tên họ sinh nume numele
    prenume elevi ime prezime priimek učenik učenec meno priezvisko žák vardas pavardė vārds uzvārds eesnimi nafn emri
    mbiemri jina enw ainm izena pangalan uczeń oppilas tanuló neve ім'я прізвище учень име презиме ученик ученика
    prénoms noms nombres nomes completo complet estudiante alumnos alunos نام اسم الطالب التلميذ התלמיד מלא नाम নাম
    பெயர் ชื่อ นามสกุล 名字 学生 學生 学生姓名 성명""")
"""A list's first line that has one of these is asked about."""
PARTICLES = _words("van von vom de der den des het 't ten ter te op in aan la le du di da dos das del zu zur af")
RATING = _words("rating ratings elo rtg dwz wertung glicko рейтинг")
ERROR = re.compile(r"(^|\s)#(N/[AD]|NV|[A-ZÀ-Ý¡¿/0]+[!?])(\s|$)")  # what a spreadsheet shows for a failed formula
