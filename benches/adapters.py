#!/usr/bin/env python3
"""Times `pots test` through each adapter, against a process a query on the same solver.

Needs c++, a JDK, and a C++ solver for one query. The Python and Java solvers are the tests'.
"""

import argparse
import os
import shutil
import sys
import tempfile
from dataclasses import dataclass

from processes import ROOT, Job, medians

RUNS = 3


@dataclass
class Solver:
    language: str
    bare: list[str]
    adapted: list[str]
    # How many random queries each way gets, so that both take a few seconds.
    bare_queries: int
    adapted_queries: int


# Not `python3`, which can be a version manager's script that is slow to start.
PYTHON = sys.executable
SOLVERS = [
    Solver("C++", ["./bare"], ["./adapted"], 2_000, 8_000),
    Solver(
        "Python",
        [PYTHON, "search.py"],
        [PYTHON, "adapter.py", "search.py"],
        300,
        32_000,
    ),
    Solver(
        "Java",
        ["java", "-cp", "classes", "Search"],
        ["java", "-cp", "adapter", "Adapter", "classes", "Search"],
        40,
        8_000,
    ),
]


def build(pots: str, peer: str) -> None:
    for name in "search.py", "Search.java":
        shutil.copy(ROOT / "tests/cli/adapters" / name, name)
    generate = [pots, "generate", "adapter", "--language"]
    for command in (
        [*generate, "c", "-o", "adapter.c"],
        [*generate, "python", "-o", "adapter.py"],
        [*generate, "java", "-o", "Adapter.java"],
        ["c++", "-O2", peer, "-o", "bare"],
        ["c++", "-O2", peer, "adapter.c", "-o", "adapted"],
        ["javac", "-d", "classes", "Search.java"],
        ["javac", "-d", "adapter", "Adapter.java"],
    ):
        Job(command).seconds()


def compare(pots: str, solver: Solver) -> None:
    test = [pots, "test", "--random"]
    bare, adapted = medians(
        RUNS,
        Job([*test, str(solver.bare_queries), "--", *solver.bare]),
        Job([*test, str(solver.adapted_queries), "--batch", "--", *solver.adapted]),
    )
    bare *= 1e3 / solver.bare_queries
    adapted *= 1e3 / solver.adapted_queries
    times = f"{bare:7.3f} ms a query bare, {adapted:.3f} ms adapted"
    print(f"{solver.language:<8}{times}: {bare / adapted:.1f} times faster", flush=True)


def time_all(pots: str, solver: Solver) -> None:
    job = Job([pots, "test", "--batch", "--suite", "all", "--", *solver.adapted])
    print(f"{solver.language:<8}all accepted in {job.seconds():.0f} s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pots", type=os.path.abspath, help="a release build")
    parser.add_argument("peer", type=os.path.abspath, help="the C++ solver's source")
    parser.add_argument("--all", action="store_true", help="time --suite all instead")
    arguments = parser.parse_args()
    measure = time_all if arguments.all else compare
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        build(arguments.pots, arguments.peer)
        for solver in SOLVERS:
            measure(arguments.pots, solver)


if __name__ == "__main__":
    main()
