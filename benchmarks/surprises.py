"""What a class or a cheap printer does to a sheet, of kinds that no network is trained on. Keep it that way."""

import cv2
import numpy as np

from benchmarks.habits import Play
from training.ink import strokes
from training.ink.pens import Pen, write
from training.page.canvas import blurred, ellipse, noise


def star_stickers(play: Play) -> None:
    play.write()
    for cell in play.some(3, "X", "O"):
        angles = np.arange(10) * np.pi / 5 + play.rng.random()
        star = np.c_[np.cos(angles), np.sin(angles)] * np.tile([1, 0.5], 5)[:, None] * min(9, 0.55 * cell.diameter)
        play.page.cover(play.page.mask(star + cell.center), np.array([0.15, 0.7, 0.9]))


def correction_fluid(play: Play) -> None:
    for cell in play.some(4, "empty", "X", "O"):
        play.hands["O"].put(play.page, cell, str(play.rng.choice(["X", "O"])), play.rng)
        blob = ellipse(np.array(cell.center), (0.43 * cell.diameter,) * 2) + play.rng.normal(0, 0.3, (36, 2))
        play.page.darken(0.1 * play.page.mask(blob + 0.3, 0.3))
        play.page.cover(0.93 * play.page.mask(blob), np.array([0.96, 0.99, 1.0]))
    play.write()


def juice_rings(play: Play) -> None:
    page = play.write()
    for cell in play.some(2, "empty", "X"):
        radius = play.rng.choice([0.35 * cell.diameter, 30])
        pool = page.mask(ellipse(np.array(cell.center), (radius, radius)) + play.rng.normal(0, 0.3, (36, 2)), 0.2)
        page.darken(0.15 * pool + 0.9 * (pool - blurred(pool, 4)).clip(0), (0.1, 0.5, 0.85))


def holes(play: Play) -> None:
    page = play.write()
    for cell in play.some(3, "empty", "X", "O"):
        hole = ellipse(cell.center + play.rng.normal(0, 1.5, 2), (3, 3)) + play.rng.normal(0, 0.2, (36, 2))
        page.cover(page.mask(hole), np.array([0.25, 0.36, 0.48]))


def faces_in_the_os(play: Play) -> None:
    eyes = [np.array([(x, -0.16), (x, -0.1)]) for x in (-0.15, 0.15)]
    smile = strokes.rounded(np.array([(-0.24, 0.08), (0, 0.34), (0.24, 0.08)]))
    play.write(lambda mark: [*strokes.ring(play.rng, 0.2), *eyes, smile] if mark == "O" else mark)


def smeared_ink(play: Play) -> None:
    clean = play.page.pixels.copy()
    ink = (clean - play.write().pixels).clip(0)
    drag = np.linspace(0, 1, 31, dtype=np.float32)[None]
    play.page.pixels *= (1 - 1.3 * cv2.filter2D(ink, -1, drag / drag.sum(), anchor=(30, 0))).clip(0)


def bubble_letters(play: Play) -> None:
    arm = np.array([(0.13, 0.13), (0.13, 0.6), (-0.13, 0.6)])
    cross = np.vstack([strokes.turned(arm, np.pi / 4 + k * np.pi / 2) for k in range(5)])[:13]
    play.write(lambda mark: [cross] if mark == "X" else [s * k for k in (1, 0.55) for s in strokes.ring(play.rng, 0.1)])


def rubber_crumbs(play: Play) -> None:
    page, middle = play.write(), np.array(play.some(1, "empty", "X")[0].center)
    for at in middle + play.rng.normal(0, 25, (120, 2)):
        write(page, [at + np.cumsum(play.rng.normal(0, 0.7, (4, 2)), axis=0)], Pen(0.6, strength=0.45), play.rng)


def taped_tear(play: Play) -> None:
    page, x = play.write(), play.chain()[0].center[0]
    tear = np.c_[x + np.cumsum(play.rng.normal(0, 1.2, 40)), np.linspace(0, 210, 40)]
    write(page, [tear], Pen(0.4, (0.2, 0.25, 0.3), 0.6, 0.4), play.rng)
    page.darken(0.16 * page.mask(np.array([(x - 10, 0), (x + 9, 0), (x + 12, 210), (x - 7, 210)])), (0, 0.6, 0.8))


def printer_ghost(play: Play) -> None:
    play.page.pixels *= 0.8 + 0.2 * np.roll(play.page.pixels, int(play.rng.uniform(200, 450)), axis=1)
    play.write()


def fading_toner(play: Play) -> None:
    page = play.page
    left = np.linspace(1, 0.25, page.shape[1], dtype=np.float32) * (1 + 0.25 * noise(play.rng, page.shape, 2))
    page.pixels = 1 - (1 - page.pixels) * left.clip(0, 1)[..., None]
    play.write()


SURPRISES = (
    *(star_stickers, correction_fluid, juice_rings, holes, faces_in_the_os, smeared_ink),
    *(bubble_letters, rubber_crumbs, taped_tear, printer_ghost, fading_toner),
)
