"""The `untypeset` command. Each subcommand's module is imported only when it runs, to keep start-up short."""

import os
import signal
import sys
from argparse import Namespace
from collections.abc import Sequence

from untypeset.cli.arguments import parse
from untypeset.cli.terminal import say
from untypeset.errors import UntypesetError
from untypeset_models.errors import ModelError

# What a shell reports for a program that SIGINT or SIGPIPE ends.
INTERRUPTED = 130
PIPE_CLOSED = 141


def main(argv: Sequence[str] | None = None) -> int:
    arguments = parse(sys.argv[1:] if argv is None else argv)
    try:
        return _run(arguments)
    except UntypesetError as error:
        say(str(error))
        return error.exit_code
    except ModelError as error:
        say(str(error))
        return UntypesetError.exit_code
    except KeyboardInterrupt:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        return INTERRUPTED
    except BrokenPipeError:
        # Python flushes standard output once more as it ends, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED


def _run(arguments: Namespace) -> int:
    # Import statements, not names in strings, so that a frozen build finds these modules.
    match arguments.command:
        case "convert":
            from untypeset.cli.convert import run
        case "draw":
            from untypeset.cli.draw import run
        case "export":
            from untypeset.cli.export import run
        case _:
            from untypeset.cli.window import run
    return run(arguments)
