import cv2
import numpy as np

from scanjudge.vision.likeness import is_no_darker


def test_a_glint_is_no_new_ink_but_a_faint_stroke_or_a_pale_colour_may_be():
    bare = np.random.default_rng(0).normal(1, 0.003, (23, 23)).astype(np.float32)
    glint = bare + np.linspace(-0.3, 0.3, 23, dtype=np.float32).clip(0)
    faint = cv2.line(bare.copy(), (3, 3), (19, 19), 0.95, 2)
    assert [is_no_darker(bare, now) for now in (bare, glint, faint, bare * 0.95)] == [True, True, False, False]
