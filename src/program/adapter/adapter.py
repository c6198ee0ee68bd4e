"""Makes a Python solver that answers one query fit for `pots test --batch`.

    pots test --batch python3 adapter.py solver.py

It runs the solver as a new `__main__` for each line of stdin.
Generated; to make it again:  pots generate adapter --language python -o adapter.py
"""

from __future__ import annotations

import atexit
import builtins
import gc
import io
import os
import sys
import tempfile
import threading
from contextlib import suppress
from types import CodeType, ModuleType
from typing import Any, NoReturn

END_PROCESS = os._exit
RECURSION_LIMIT = sys.getrecursionlimit()
STDOUT: Any = sys.stdout


def fail(complaint: str) -> NoReturn:
    os.write(2, f"adapter error: {complaint}\n".encode())
    END_PROCESS(1)


def exit_in_batch(status: int) -> NoReturn:
    if status == 0:
        fail("os._exit ends the whole batch; call sys.exit, or give --no-batch")
    END_PROCESS(status)


def show_error(kind: Any, error: BaseException, frames: Any) -> None:
    """Leaves our own frames out, so that an error's place is in the solver."""
    while frames and frames.tb_frame.f_globals is globals():
        frames = frames.tb_next
    sys.__excepthook__(kind, error.with_traceback(frames), frames)


def open_streams() -> None:
    """The solver before may have closed or replaced them."""
    unbuffered = STDOUT.write_through
    encoding = STDOUT.encoding, STDOUT.errors
    source = io.BufferedReader(io.FileIO(0, "r", closefd=False))
    raw = io.FileIO(1, "w", closefd=False)
    sink = raw if unbuffered else io.BufferedWriter(raw)
    stdin = io.TextIOWrapper(source, *encoding)
    stdout = io.TextIOWrapper(sink, *encoding, write_through=unbuffered)
    vars(sys).update(stdin=stdin, __stdin__=stdin, stdout=stdout, __stdout__=stdout)


def run(solver: CodeType) -> None:
    """An exception, or a status other than 0, goes on to end the adapter."""
    sys.setrecursionlimit(RECURSION_LIMIT)
    threading.stack_size(0)
    gc.enable()
    module = sys.modules["__main__"] = ModuleType("__main__")
    vars(module).update(__file__=solver.co_filename, __builtins__=builtins)
    try:
        exec(solver, vars(module))  # noqa: S102
    except SystemExit as ending:
        status = 0 if ending.code is None else ending.code
        if not isinstance(status, int) or status != 0:
            raise


def shut_down() -> None:
    """Does what Python does at its exit, and so flushes no more than that would."""
    with suppress(Exception):
        sys.stdout.flush()
    while threads := [it for it in threading.enumerate()[1:] if not it.daemon]:
        threads[0].join()
    atexit._run_exitfuncs()
    if sys.stdout is not None and not getattr(sys.stdout, "closed", False):
        sys.stdout.flush()
    vars(sys).update(stdin=sys.__stdin__, stdout=sys.__stdout__)
    if gc.isenabled():
        gc.collect()  # This sorts the objects, so that a file closes after its buffer.
    del sys.modules["__main__"]
    gc.collect()
    gc.freeze()  # The next collection can skip what is left.
    with suppress(ValueError):  # The solver has closed or detached it.
        sys.stdout.flush()
    sys.stdout = STDOUT


def read_back(offset: int) -> bytes | None:
    """Gives stdout from `offset` on, if that is a readable file, as under `pots test`."""
    if not os.path.isfile(1):
        return None
    with io.FileIO(1, closefd=False) as output:
        output.seek(offset)
        try:
            return output.readall()
        except OSError:
            output.seek(0, os.SEEK_END)
            return None


def would_blend(output: bytes) -> bool:
    """In a batch, a blank or a leading operation would blend into the neighbours."""
    return output.lstrip()[:1] in (b"", b"F", b"P", b"D")


def main() -> None:
    sys.excepthook = show_error
    del sys.argv[0]
    if not sys.argv:
        fail("name the solver, as in: python3 adapter.py solver.py")
    sys.path[0] = os.path.dirname(os.path.realpath(sys.argv[0]))
    with open(sys.argv[0], "rb") as source:
        path = os.path.abspath(sys.argv[0])
        solver = compile(source.read(), path, "exec", dont_inherit=True)
    lines = sys.stdin.buffer.readlines()
    is_batch = len(lines) > 1
    if is_batch:
        os._exit = exit_in_batch
    stdout = os.dup(1)

    # Stdin stays a file, since a fast reader may ask for its size or map it.
    with tempfile.TemporaryFile(buffering=0) as scratch:
        for line in lines:
            scratch.seek(0)
            scratch.truncate(scratch.write(line))
            scratch.seek(0)
            os.dup2(scratch.fileno(), 0)
            output_offset = os.fstat(1).st_size
            open_streams()
            run(solver)
            shut_down()
            os.dup2(stdout, 1)
            if is_batch and threading.active_count() > 1:
                fail("a daemon thread outlives the solver; give --no-batch")
            output = read_back(output_offset)
            if is_batch and output is not None and would_blend(output):
                fail("an output does not begin with an answer")
            if output is None or output[-1:] not in (b"", b"\n"):
                os.write(1, b"\n")


main()
