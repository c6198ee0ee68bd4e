#!/usr/bin/env python3
"""Times whole `pots` processes against a peer solver, as ratios within one run.

Needs Linux, cargo with the musl target, and GNU time. The comparison with oj runs if oj is on
the PATH.
"""

import argparse
import os
import shlex
import shutil
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass, replace
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MUSL = "x86_64-unknown-linux-musl"
POTS = str(ROOT / "target/release/pots")
STATIC = str(ROOT / "target" / MUSL / "release/pots")
# The environment is kept small, since passing it on adds to every process's time.
PASSED_ON = ("PATH", "HOME", "XDG_CACHE_HOME")
ENVIRONMENT = {name: os.environ[name] for name in PASSED_ON if name in os.environ}


@dataclass
class Job:
    command: list[str]
    stdin: str = os.devnull
    stdout: str = os.devnull
    status: int = 0

    def seconds(self) -> float:
        create = os.O_WRONLY | os.O_CREAT | os.O_TRUNC
        streams = [
            (os.POSIX_SPAWN_OPEN, 0, self.stdin, os.O_RDONLY, 0),
            (os.POSIX_SPAWN_OPEN, 1, self.stdout, create, 0o644),
            (os.POSIX_SPAWN_OPEN, 2, os.devnull, os.O_WRONLY, 0),
        ]
        start = time.perf_counter()
        pid = os.posix_spawnp(
            self.command[0], self.command, ENVIRONMENT, file_actions=streams
        )
        _, ended = os.waitpid(pid, 0)
        elapsed = time.perf_counter() - start
        if os.waitstatus_to_exitcode(ended) != self.status:
            raise SystemExit(f"{shlex.join(self.command)} failed")
        return elapsed

    def megabytes(self) -> float:
        timed = ["time", "-f", "%M", "-o", "peak", *self.command]
        replace(self, command=timed).seconds()
        return int(Path("peak").read_text().split()[-1]) * 1024 / 1e6

    def static(self) -> "Job":
        return replace(self, command=[STATIC, *self.command[1:]])


def medians(runs: int, *jobs: Job) -> list[float]:
    """The jobs take turns, so that a noisy moment hits none alone."""
    turns = [[job.seconds() for job in jobs] for _ in range(runs)]
    return [statistics.median(times) for times in zip(*turns)]


def show(name: str, ours: float, theirs: float, baseline: str) -> None:
    ratio = f"{ours / theirs:.3f}x {baseline} ({theirs * 1e3:.2f} ms)"
    print(f"{name:<36}{ours * 1e3:9.2f} ms  {ratio}", flush=True)


def one_query(peer: list[str]) -> None:
    Path("one").write_text("3 5 4\n")
    Path("empty.rs").write_text("fn main() {}")
    flags = ["-O", "-Clto", "-Cpanic=abort", "-Cstrip=symbols"]
    subprocess.run(["rustc", *flags, "empty.rs"], check=True)
    plain = Job([POTS, "3", "5", "4"], "one")
    jobs = {
        "pots 3 5 4": plain,
        "one query on stdin": Job([POTS], "one"),
        "pots 3 5 4, static": plain.static(),
        "one query on stdin, static": Job([STATIC], "one"),
    }
    baselines = Job(peer, "one"), Job(["./empty"], "one")
    theirs, empty, *times = medians(2000, *baselines, *jobs.values())
    for name, ours in zip(jobs, times):
        show(name, ours, theirs, "the peer")
        show(name, ours, empty, "an empty Rust program")


def judging() -> None:
    """Needs the files `all` and `answers`."""
    Path("crlf").write_bytes(Path("answers").read_bytes().replace(b"\n", b"\r\n"))
    # With the pots swapped and swapped back, each tie gets its other answer.
    mirrored = "awk '{ print $2, $1, $3 }' all | \"$0\" | sed '/(/y/12/21/'"
    Job(["sh", "-c", mirrored, POTS], stdout="ties").seconds()
    checks = {it: Job([POTS, "check", "all", it]) for it in ("answers", "crlf", "ties")}
    writing, *times = medians(15, Job([POTS], "all"), *checks.values())
    for name, ours in zip(checks, times):
        show(f"check, {name}", ours, writing, "writing them")


def formats() -> None:
    """Needs the file `all`."""
    jobs = [Job([POTS, "--format", it], "all", it) for it in ("count", "csv")]
    count, csv = medians(15, *jobs)
    times_the_bytes = os.path.getsize("csv") / os.path.getsize("count")
    show(f"csv, {times_the_bytes:.1f} times the bytes", csv, count, "count")


def all_queries(looped: list[str]) -> None:
    Job([POTS, "cases", "--suite", "all"], stdout="all").seconds()
    Job([POTS], "all", "answers").seconds()
    Path("all10").write_bytes(Path("all").read_bytes() * 10)
    batch = [POTS, "test", "--batch", "--suite", "all"]
    Job([*batch, "--save-baseline", "saved", *looped]).seconds()
    # With its pots swapped, three answers in four are well formed and wrong.
    swapped = f"awk '{{ print $2, $1, $3 }}' | {shlex.join(looped)}"
    jobs = {
        "solve, all queries": Job([POTS], "all"),
        "check, all answers": Job([POTS, "check", "all", "answers"]),
        "test --batch, all queries": Job([*batch, *looped]),
        "test --batch, most wrong": Job([*batch, "sh", "-c", swapped], status=1),
        "report, two baselines": Job([POTS, "report", "saved", "--baseline", "saved"]),
    }
    for name, job in jobs.items():
        theirs, ours, static = medians(7, Job(looped, "all"), job, job.static())
        show(name, ours, theirs, "the looped peer")
        show("  static", static, ours, "the glibc build")
        print(f"  peak memory: {job.megabytes():.1f} MB")
    judging()
    formats()
    print(f"solve, ten times the queries: {Job([POTS], 'all10').megabytes():.1f} MB")
    # Every answer has to be kept as an excerpt.
    garbled = ["sh", "-c", f"{POTS} | sed 's/^[0-9]/1&/; s/^i/I/'"]
    for flags in [], ["--force", "--save-baseline", "garbled"]:
        peak = Job([*batch, *flags, *garbled], status=1).megabytes()
        print(f"test --batch, all garbled{', saving' if flags else ''}: {peak:.1f} MB")


def build_script() -> None:
    build = ["cargo", "build", "--quiet", "--no-default-features"]
    subprocess.run([*build, "--target-dir", os.getcwd()], cwd=ROOT, check=True)
    [script] = Path("debug/build").glob("pots-*/build-script-build")
    [elapsed] = medians(5, Job(["env", "OUT_DIR=.", str(script)]))
    print(f"build.rs, unoptimised: {elapsed:.2f} s")


def against_oj(peer: list[str]) -> None:
    Job([POTS, "cases", "--dir", "test"]).seconds()
    oj = ["oj", "test", "-j", "2", "-c", shlex.join(peer)]
    ours, theirs = medians(
        3,
        Job([POTS, "test", "--jobs", "2", *peer]),
        Job([*oj, "--judge-command", f"{POTS} check"]),
    )
    show("test, edge", ours, theirs, "oj test -j 2")


def parse_command(text: str) -> list[str]:
    program, *arguments = shlex.split(text)
    return [os.path.abspath(shutil.which(program) or program), *arguments]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", type=parse_command, help="a solver for one query")
    parser.add_argument(
        "looped", type=parse_command, nargs="?", help="one that reads all its input"
    )
    arguments = parser.parse_args()
    for target in [], ["--target", MUSL]:
        build = ["cargo", "build", "--release", "--quiet", *target]
        subprocess.run(build, cwd=ROOT, check=True)
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        one_query(arguments.peer)
        build_script()
        if arguments.looped:
            all_queries(arguments.looped)
        if shutil.which("oj"):
            against_oj(arguments.peer)


if __name__ == "__main__":
    main()
