"""Work for worker processes, which must be able to import it."""

import os
import time


def square(number):
    time.sleep(0.03 * (number == 1))
    if number == -1:
        os._exit(9)
    if number == -2:
        raise ValueError("minus two")
    return number * number


def describe(_):
    import cv2

    return os.getpid(), cv2.getNumThreads(), os.environ.get("OPENBLAS_NUM_THREADS")
