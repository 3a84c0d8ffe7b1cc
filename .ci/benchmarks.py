"""Run every benchmark at a tiny size, to show that it still runs. Its figures and targets mean nothing at that size."""

import subprocess
import sys
import time
from pathlib import Path

TINY_ARGUMENTS = {
    "accuracy": "--sheets 1",
    "camera": "--sheets 1 --cpu-time",
    "judging": "--pages 2 --rounds 1",
    "numbered": "--sheets 1",
    "scaling.__main__": "--seed 1 --size 8 --factor 1 --only judging swiss knockout",
    "several": "--pictures 1",
    "solving": "--max-size 5",
    "tournament": "--sheets 2",
    "unmarked": "--earlier . --pages 1 --rounds 1",
    "video": "--sheets 1 --lines 540",
    "web": "--crowd 1 --repeats 1",
}

checkout = Path(__file__).parents[1]
benchmark_names = {
    ".".join(path.relative_to(checkout / "benchmarks").with_suffix("").parts)
    for path in checkout.glob("benchmarks/**/*.py")
    if "def main(" in path.read_text("utf-8")
}
assert benchmark_names == TINY_ARGUMENTS.keys(), f"TINY_ARGUMENTS must have exactly {sorted(benchmark_names)}"
for name, arguments in TINY_ARGUMENTS.items():
    start, script = time.perf_counter(), f"from benchmarks.{name} import main; main()"  # which drops the exit code
    command = [sys.executable, "-c", script, *arguments.split()]
    subprocess.run(command, cwd=checkout, check=True, stdout=subprocess.DEVNULL, timeout=600)
    print(f"benchmarks.{name} ran in {time.perf_counter() - start:.0f} s.", flush=True)
