"""Simulated play in the games of links."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from scanjudge.files.picture import Array
from scanjudge.games.board import Cell, Link
from training.ink import strokes
from training.ink.hands import Hand
from training.ink.pens import write
from training.page.canvas import Canvas
from training.play.additions import litter
from training.play.truth import Truth, Truths


def play_links(canvas: Canvas, links: Sequence[Link], bare: Sequence[Cell], rng: Generator, pitch: float) -> Truths:
    """Draw some of the links: alone or several in a stroke, and a few unfinished or between two.

    Few of them end at the `bare` cells, which hold no peg.
    """
    labels = dict.fromkeys((link.id for link in links), "empty")
    leaving: dict[tuple[float, ...], list[tuple[Link, Array]]] = {}
    shunned = {cell.center for cell in bare if rng.random() < 0.93}
    for link in links:
        for start, end in (link.ends, link.ends[::-1]) if shunned.isdisjoint(link.ends) else ():
            leaving.setdefault(tuple(np.round(start, 2)), []).append((link, np.array(end)))
    hands = [Hand.any(rng, pitch) for _ in range(2)]
    hands = [replace(hand, pen=replace(hand.pen, width=min(hand.pen.width, 0.12 * pitch))) for hand in hands]
    dots = list(leaving)
    for _ in range(int(len(dots) * rng.uniform(0.12, 0.6))):
        hand, path, kind = hands[rng.integers(2)], [np.array(dots[rng.integers(len(dots))])], rng.random()
        drawn: list[Link] = []
        for _ in range(1 if kind < 0.7 else rng.integers(2, 5)):
            onward = [
                way
                for way in leaving[tuple(np.round(path[-1], 2))]
                if labels[way[0].id] == "empty" and way[0] not in drawn
            ]
            if onward:
                link, end = onward[rng.integers(len(onward))]
                drawn.append(link)
                path.append(end)
        if not drawn:
            continue
        short, label = tuple(rng.normal(rng.uniform(0, 0.2 if bare else 0.1), 0.06, 2).clip(-0.17, 0.26)), "drawn"
        if kind < 0.025:
            short, label = (rng.uniform(0, 0.08), rng.uniform(0.5, 0.65)), "spoiled"
        elif kind < 0.07:
            hand, label = replace(hand, pen=hand.pen.rubbed_out(rng, rng.uniform(0.04, 0.22))), "empty"
        elif kind < 0.095 and len(onward) > 1:
            twin, end = min((way for way in onward if way[0] is not link), key=lambda way: math.dist(way[1], path[1]))
            path[1], label = (path[1] + end) / 2, "spoiled"
            drawn.append(twin)
        elif kind < 0.11:
            middle, length = (path[0] + path[1]) / 2, math.dist(*path)
            write(canvas, [stroke * 0.33 * length + middle for stroke in strokes.scribble(rng)], hand.pen, rng)
            label = "spoiled"
        hand.join(canvas, path, rng, short)
        labels |= {link.id: label for link in drawn}
    litter(canvas, hands[0].pen, pitch, len(dots) // 3, rng)
    return {
        link.id: Truth(
            labels[link.id], ink=np.linspace(*np.array(link.ends), 14)[3:-3] if labels[link.id] == "drawn" else None
        )
        for link in links
    }
