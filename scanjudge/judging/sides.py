"""A board that does not show whose sides are whose. Only what holds either way is stated."""

from dataclasses import replace

from scanjudge.games.rules import Claim, Proof
from scanjudge.judging.result import Result


def either_way(rows: Result, columns: Result) -> Result:
    """From the results if X's sides are the first and last row, and if they are the first and last column."""
    both = rows, columns
    codes = {warning.code for warning in columns.warnings}
    merged = replace(
        rows,
        sides="unknown",
        claims=tuple(map(_claim, rows.claims, columns.claims, strict=True)),
        warnings=tuple(warning for warning in rows.warnings if warning.code in codes),
    )
    unsure = replace(merged, status="doubtful", winner=None)
    if asking := next((result for result in both if result.status == "doubtful"), None):
        return replace(
            unsure,
            proof=None,
            verdict=asking.verdict,
            asks=asking.asks,
            question=asking.question,
            decisive=asking.decisive,
            doubtful=asking.doubtful,
            doubts=asking.doubts,
        )
    proofs = [(result.winner, result.proof) for result in both if result.winner and result.proof]
    if not proofs:
        proof = Proof("nobody has a chain between opposite sides")
        return replace(merged, proof=proof, verdict=f"No winner yet: {proof.reason}.")
    winner, proof = proofs[0]
    routes = tuple(route for _, each in proofs for route in each.routes)
    if rows.winner == columns.winner:
        return replace(
            merged, proof=replace(proof, routes=routes), verdict=f"{winner} wins: chains join both pairs of sides."
        )
    if len(proofs) == 2:
        sentence = "Both have a chain between the two marked sides: whoever owns them wins."
    else:
        sentence = f"{winner} has a chain between the two marked sides: {winner} wins if they are {winner}'s."
    return replace(unsure, verdict=sentence, asks="sides", proof=Proof(sentence, routes=routes))


def _claim(one: Claim, other: Claim) -> Claim:
    if one.valid == other.valid or not (held := next((claim for claim in (one, other) if claim.valid), None)):
        return other if other.valid is None else one
    return Claim(None, f"{held.reason} That wins if those sides are theirs.", held.ids)
