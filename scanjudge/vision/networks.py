"""The small networks, run by `cv2.dnn`. `training/` makes them."""

import threading
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from scanjudge.files.picture import Array

MODELS = Path(__file__).with_name("models")
BATCHES = {"cells": 16, "links": 16, "spots": 4, "digits": 4}  # large enough to be quick, and to waste little

_lock = threading.Lock()  # a cv2.dnn.Net cannot be shared


def run(name: str, inputs: dict[str, Array]) -> Array:
    with _lock:
        net = _load(name)
        for key, values in inputs.items():
            net.setInput(values, key)
        return net.forward().copy()


def in_batches(name: str, inputs: dict[str, Array]) -> Array:
    count, most, rows = len(next(iter(inputs.values()))), BATCHES[name], []
    batch = {key: np.zeros((most, *views.shape[1:]), np.float32) for key, views in inputs.items()}
    for start in range(0, count, most):  # always whole: a new shape makes the net plan anew
        size = min(most, count - start)
        for key, views in inputs.items():
            batch[key][:size] = views[start : start + size]
        rows.append(run(name, batch)[:size])
    return np.concatenate(rows)


@cache
def _load(name: str) -> cv2.dnn.Net:
    return cv2.dnn.readNetFromONNX(np.frombuffer((MODELS / f"{name}.onnx").read_bytes(), np.uint8))
