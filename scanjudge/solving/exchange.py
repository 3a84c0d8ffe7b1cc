"""Play a game out from a checked proof, with no search."""

from collections.abc import Callable
from typing import cast

from scanjudge.errors import UsageError
from scanjudge.games.board import Player
from scanjudge.solving.checker import Proof, each, union
from scanjudge.solving.solution import Plan


def find_immediate_win(expand: Callable[[int, int], int], sides: int, own: int, blocked: int) -> int:
    """Return the bit of a cell that connects the two `sides` through `own` cells and is not `blocked`, or else 0.

    `expand(cells, own)` adds every cell that `cells` touch, directly or through `own`.
    """
    start, end = (expand(side, own) for side in each(sides))
    cells = start & end & ~blocked
    return cells & -cells


class Exchange:
    """The winner's side of a game, after the proof's first move if it has one.

    What is left to do is a list of parts, each a step and the empty cells that are its alone. A move in one part is
    answered there. After any other, the winner gets on with the smallest part.
    """

    def __init__(self, proof: Proof) -> None:
        self.proof = proof
        self.own = proof.own | (proof.bit[proof.first] if proof.first else 0)
        self.empty = union(proof.bit.values()) & ~self.own & ~proof.theirs
        self.parts = list(proof.links[-1].parts.items())

    @property
    def over(self) -> bool:
        return self._joins(self.own)

    @property
    def free(self) -> list[str]:
        """The cells that may still be played."""
        return [] if self.over else self.proof.named(self.empty)

    def answer(self, id: str) -> str:
        """The winner's reply to the opponent's move. Raises UsageError."""
        taken = self.proof.bit.get(id, 0) & self.empty
        if self.over or not taken:
            raise UsageError(
                "The game is over: start again." if self.over else f"{id[:20]} is not free: choose an empty cell."
            )
        self.empty &= ~taken
        move = find_immediate_win(self.proof.touched, self.proof.sides, self.own, ~self.empty)
        for k, (_, area) in enumerate(self.parts):
            if area & taken and not move:
                move = self._play(k, taken)
                break
        while not move:
            move = self._play(min(range(len(self.parts)), key=lambda k: self.parts[k][1].bit_count()), 0)
        self.own, self.empty = self.own | move, self.empty & ~move
        return self.proof.named(move)[0]

    def plan(self) -> Plan:
        """The proof as it stands now. Once the game is over, its groups are the chain."""
        proof = self.proof
        areas = [] if self.over else [area for _, area in self.parts if area]
        groups = self.own & ~proof.sides
        if areas:
            used = union(link.ends | link.needs for link in proof.links) & ~proof.sides | self.own & ~proof.own
            groups &= proof.touched(used & (groups | union(areas)), groups)
        else:
            for cell in each(groups):
                groups ^= cell * self._joins(groups ^ cell | proof.sides)
        named = [tuple(proof.named(area)) for area in areas]
        return Plan.of(cast(Player, proof.winner), proof.first, proof.named(groups), named)

    def _play(self, index: int, taken: int) -> int:
        """The next move in a part, or 0 if the cell that it wants is as good as the winner's already."""
        number, area = self.parts.pop(index)
        link = self.proof.links[number]
        answer = next((answer for cell, answer in link.answers if cell == taken), 0)
        if not link.replies:
            return (answer if taken else area & -area) & area
        if answer:
            self.parts.append((number, area & ~taken & ~answer))
            return answer & area
        possible = (reply for reply in link.replies if not reply[2] & taken)
        key, step, uses = min(possible, key=lambda reply: (reply[2] & area).bit_count())
        parts = self.proof.links[step].parts
        self.parts += [(part, cells & uses & area & ~key) for part, cells in parts.items() if part not in link.kept]
        return key & area

    def _joins(self, own: int) -> bool:
        sides = self.proof.sides
        return self.proof.touched(sides & -sides, own) & sides == sides
