"""DMOJ's checker. Put a static `pots` beside it."""

import subprocess
from pathlib import Path
from tempfile import NamedTemporaryFile

PROBLEM = "pots"  # or "pour1"


def check(output: bytes, _answer: bytes, judge_input: bytes, **_: object) -> bool:
    pots = Path(__file__).with_name("pots")
    with NamedTemporaryFile(buffering=0) as queries:
        queries.write(judge_input)
        ran = subprocess.run(
            [pots, "check", "--problem", PROBLEM, queries.name, "-"],
            input=output,
            capture_output=True,
            check=False,
        )
    if ran.returncode not in (0, 1, 2):
        # DMOJ reports an exception as an internal error, and so blames no contestant.
        raise RuntimeError(ran.stderr.decode())
    return ran.returncode == 0
