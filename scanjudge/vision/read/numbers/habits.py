"""A player's numbers share a hand, a way up, a pen and a mark.

That tells a 6 from across the table from a 9, and one person's 1 from their 7. Each cell is compared with the other
cells that are sure to be of either parity. After a slip parity is no guide, and only the way up counts.
"""

import numpy as np

from scanjudge.files.picture import Array
from scanjudge.vision.read.numbers.digits import PLACES, Digits, places_of, product
from scanjudge.vision.read.summary import softmax

KNOWN = 0.9  # the belief from which a cell's parity, or one of its digits, is an example of its player's
MOST = 6.0  # that a player's habits may cost a reading, so that plain digits still count
LAPSE = 0.1  # added to each count of what a player has done
TURNS = 0.002  # the share of a player's numbers that are written the other way up
ONE_DIGIT, ONE_HAND = (0.6, 0.035), (0.8, 0.06)  # the cosine from which two shapes seem so, and the step that counts 1
UNFAMILIAR = 0.2  # the weight of that likeness in whether a stroke is a digit, and not the line of a cell
HAND = 1.5  # the most that one digit's shape may say about who wrote it


def with_habits(seen: Digits, chances: Array, beside: Array, pens: Array, beliefs: Array) -> Array:
    """Cells x numbers from 1 on: their likelihoods, from the `chances` as `seen` and the `beliefs` about the rest."""
    numbers, others = np.arange(1, beliefs.shape[1] + 1), ~np.eye(len(beliefs), dtype=bool)
    chances, parity = chances.copy(), numbers % 2
    slipped = (np.bincount(beliefs.argmax(axis=1)[beliefs.sum(axis=1) > 0.5]) != 1).any()
    fellows = [others & (beliefs @ ((parity == side) | slipped) > KNOWN) for side in (0, 1)]
    ways = (chances / chances.sum(axis=1, keepdims=True) * beliefs[:, None]).sum(axis=2)
    usual, habit = _ways_up(fellows, (chances * beliefs[:, None]).sum(axis=2)), np.empty_like(chances)
    spelt = (np.tensordot(beliefs, places_of(numbers)[..., None] == np.arange(10), 1) > KNOWN) & ~slipped
    for side, own in enumerate(fellows):
        theirs, way = parity == side, (ways * usual[..., side]).argmax(axis=1)
        weighed, hand = _in_hand(seen, own, way, spelt)
        chances[..., theirs] = weighed.chances(numbers[theirs])
        in_hand = np.average(product(hand, numbers[theirs]), 2, chances[..., theirs])  # of whose it is, and no more
        habit[..., theirs] = (in_hand * usual[..., side])[..., None]
    alone, marks = chances.sum(axis=1), np.log((_usual(fellows, beside) * beside[:, :, None]).sum(axis=1))
    says = np.log((chances * habit).sum(axis=1) / alone) + (marks + _by_pen(fellows, pens))[:, parity]
    return np.asarray(alone * np.exp(np.maximum(says - says.max(axis=1, keepdims=True), -MOST)))


def _in_hand(seen: Digits, fellows: Array, ways: Array, spelt: Array) -> tuple[Digits, Array]:
    """Each digit is likelier the more it is shaped like those of the cell's `fellows`, which are `spelt` as known.

    What is like none of theirs is less likely to be a digit at all. Also gives, for each digit that it may be,
    the odds that it is in their hand.
    """
    count, (middle, step) = len(ways), ONE_DIGIT
    cells, places, digits = np.nonzero(spelt & np.reshape(fellows.any(axis=0), (-1, 1, 1)))
    cosines = seen.shapes.reshape(count * 2 * PLACES, -1) @ seen.shapes[cells, ways[cells], places].T
    examples, mine = (digits[:, None] == np.arange(10)).astype(np.float32), fellows[:, None, cells]
    like, counts = (np.exp((cosines.reshape(count, 2 * PLACES, -1) - middle) / step) * mine) @ examples, mine @ examples
    weighed = seen.digits * ((like + 1) / (counts + 1)).reshape(seen.digits.shape)
    nearest = middle + step * np.log(like + 1e-9)
    hand = np.exp(((nearest - ONE_HAND[0]) / ONE_HAND[1]).clip(-HAND, HAND) * (counts > 0))
    known = weighed.sum(axis=3)
    lengths = seen.lengths * np.exp(np.cumsum((UNFAMILIAR * np.log(known)).clip(-1, 1), axis=2))
    seen = seen._replace(lengths=lengths / lengths.sum(axis=2, keepdims=True), digits=weighed / known[..., None])
    return seen, hand.reshape(seen.digits.shape)


def _ways_up(fellows: list[Array], seen: Array) -> Array:
    """Cells x ways x parities: the chances. A player keeps to one way, unless the sheet was turned in mid-game."""
    kinds = np.array([[1 - TURNS, TURNS], [TURNS, 1 - TURNS], [0.5, 0.5]])
    evidence = np.log((seen / seen.sum(axis=1, keepdims=True) + 0.05) @ kinds.T)
    return np.stack([softmax(own @ evidence + np.log([1, 1, 0.05])) @ kinds for own in fellows], axis=2)


def _usual(fellows: list[Array], shares: Array) -> Array:
    """Cells x choices x parities: how often the others make each choice."""
    counts = np.stack([own @ shares for own in fellows], axis=2) + LAPSE
    return np.asarray(counts / counts.sum(axis=1, keepdims=True))


def _by_pen(fellows: list[Array], pens: Array) -> Array:
    """Cells x parities: log likelihoods, with long tails, for a pen that wanders as much as the players' own do."""
    counts = [own.sum(axis=1, keepdims=True) for own in fellows]
    if min(map(np.min, counts)) < 2:
        return np.zeros((len(pens), 2))
    means = [own @ pens / count for own, count in zip(fellows, counts, strict=True)]
    squares = sum(own @ pens**2 - count * mean**2 for own, count, mean in zip(fellows, counts, means, strict=True))
    spread = (squares + 0.1) / (sum(counts) - 1)
    return np.stack([-4 * np.log1p(((pens - mean) ** 2 / spread).sum(axis=1) / 8) for mean in means], axis=1)
