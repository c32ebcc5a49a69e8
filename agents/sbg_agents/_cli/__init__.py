"""The `sbg` command. This file imports little, so that Ctrl-C is handled from the start."""

import io
import os
import signal
import sys
import traceback
from types import FrameType

INTERRUPTED = 130


def main() -> None:
    handler = signal.getsignal(signal.SIGINT)
    if handler is signal.default_int_handler:  # Or else it is ignored, as in the background.
        signal.signal(signal.SIGINT, _interrupt)
    if isinstance(sys.stdout, io.TextIOWrapper):  # A name may not fit the terminal's encoding.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        _run()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    finally:
        signal.signal(signal.SIGINT, handler)


def _run() -> None:
    from sbg_agents._cli.app import app
    from sbg_agents._common.extras import MissingExtra

    try:
        app(prog_name="sbg")
    except (ValueError, OSError, MissingExtra) as error:
        if hasattr(error, "__notes__"):  # A fault in a user's agent needs its traceback.
            raise
        print(f"sbg: {error}", file=sys.stderr)
        sys.exit(2)


def _interrupt(number: int, frame: FrameType | None) -> None:
    """An exception inside an import or the compiler is swallowed, or aborts the process."""
    modules = (str(caller.f_globals.get("__name__")) for caller, _ in traceback.walk_stack(frame))
    if any(name.startswith(("importlib._bootstrap", "numba.")) for name in modules):
        if os.isatty(2):
            os.write(2, b"\x1b[?25h\n")  # A progress bar may have hidden the cursor.
        os._exit(INTERRUPTED)
    raise KeyboardInterrupt
