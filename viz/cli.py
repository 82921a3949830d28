"""The `tokentrace` command. Each of its commands is a module in `viz.commands`."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from viz.core.errors import TokenizerError
from viz.render import terminal

_COMMANDS = ("count", "trace", "chat", "compare", "diff", "train", "check", "site")


def _tell(message: str) -> None:
    print(f"tokentrace: {terminal.printable(message)}", file=sys.stderr)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command. Notes follow a result on standard error; a refusal stands there alone."""
    arguments = sys.argv[1:] if arguments is None else arguments
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
    name = "serve"
    if arguments and arguments[0] in _COMMANDS:
        name, *arguments = arguments
    notes: list[str] = []
    try:
        status: int = import_module(f"viz.commands.{name}").run(arguments, notes)
        sys.stdout.flush()
    except TokenizerError as error:
        _tell(str(error))
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    for note in notes:
        _tell(note)
    return status
