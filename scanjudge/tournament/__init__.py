"""A tournament in a folder, from the roster to the standings. The command line and the web page both call this.

    event = Tournament.create(folder, read_roster(data).names, Settings("Spring Cup", board_spec("hex", 7)))
    pdf = event.sheets().pdf
    reports = event.score(["pile.pdf"])
    for question in event.state().review:
        event.decide(question.choices[0].action)
    html = event.export("html")

`Tournament` has every operation, and `model` has the data that they return.
"""

from scanjudge.tournament.event import Tournament
from scanjudge.tournament.model import (
    EXPORTS,
    SYSTEMS,
    Action,
    Bye,
    Choice,
    Closing,
    Decision,
    Printout,
    Question,
    Receipt,
    ScheduledGame,
    Settings,
    Standing,
    State,
)
from scanjudge.tournament.pairing.plan import Plan
from scanjudge.tournament.roster.players import Roster, read_roster
from scanjudge.tournament.roster.questions import RosterQuestion

__all__ = [
    "EXPORTS",
    "SYSTEMS",
    "Action",
    "Bye",
    "Choice",
    "Closing",
    "Decision",
    "Plan",
    "Printout",
    "Question",
    "Receipt",
    "Roster",
    "RosterQuestion",
    "ScheduledGame",
    "Settings",
    "Standing",
    "State",
    "Tournament",
    "read_roster",
]
