"""What became of a page, in words for whoever handed it in. A player is never asked the organiser's questions."""

from typing import Any, Literal

from scanjudge.tournament import Receipt, ScheduledGame, State

type Outcome = Literal["counted", "waiting", "refused"]


def for_player(page: Receipt, state: State) -> tuple[Outcome, str]:
    game = state.games_by_number.get(page.game)
    if page.account == "unused":
        return "refused", f"Not counted. {page.message}"
    if page.account == "set-aside":
        why = (
            game.summary
            if game and (game.unplayed or game.status == "cancelled")
            else "The organiser has set this sheet aside."
        )
        return "refused", f"Not counted. {why} If that seems wrong, take the sheet to the organiser."
    if page.account == "playing":
        return "waiting", f"Still being played. Game {page.game} has no result yet: hand it in again when it is over."
    if page.account == "review" or (game and game.status == "review"):
        which = f"Game {game.number}" if game else "This sheet"
        return "waiting", f"Waiting. {which} does not count until the organiser has looked at it. Keep the sheet."
    if game and game.status == "done":
        return _settled(page, game)
    return "refused", f"Not counted. {page.message}"


def _settled(page: Receipt, game: ScheduledGame) -> tuple[Outcome, str]:
    """A sheet is called counted only if the game's result is the one that its players were shown, or came from it."""
    result, holders = f"Game {game.number}: {game.summary}", dict(zip(game.holders, "XO", strict=True))
    from_it = game.scan == page.scan and game.by not in ("ruling", "forfeit")
    if page.overruled or page.shows not in (None, holders.get(game.winner or "", "draw")):
        if from_it and game.by == "board":
            return "counted", f"Counted, but the organiser reads the sheet otherwise. {result}"
        return "refused", f"Not counted: game {game.number} has another result. {game.summary}"
    if not (page.shows or from_it):
        return "counted", f"Settled. {result}"
    return "counted", f"Counted{' before' * (page.account == 'repeat')}. {result}"


def announcement(page: Receipt, state: State, counts: str) -> dict[str, Any]:
    """For the organiser, who has shown it to the camera."""
    game = state.games_by_number.get(page.game)
    if game and game.status == "review" and page.account in ("review", "repeat"):
        kind, words = "doubt", f"Game {game.number} needs a look. {counts}"
    elif page.account == "review":
        kind, words = "doubt", "This sheet needs a look: its game is not known."
    elif game and page.overruled:
        kind, words = "failure", f"Game {game.number} has another result. {game.summary}"
    elif game and page.account == "counted":
        loser = game.o if game.winner == game.x else game.x
        result = f"{game.winner} beat {loser}." if game.winner else game.summary
        kind, words = "counted", " ".join([f"Game {game.number}:", result, counts, *page.warnings])
    elif game and page.account in ("repeat", "playing"):
        known = "was counted before" if game.status == "done" else "is still being played"
        kind, words = "repeat", f"Game {game.number} {known}. {counts}"
    else:
        kind, words = "failure", f"Not counted. {page.message}"
    return {"kind": kind, "words": words, "scan": page.scan, "game": page.game}
