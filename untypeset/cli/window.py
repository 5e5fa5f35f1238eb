"""`untypeset [FILE...]`."""

from argparse import Namespace

from untypeset.errors import UntypesetError


def run(arguments: Namespace) -> int:
    try:
        from untypeset_desktop.application import run_application
    except ImportError as error:  # Qt needs system libraries that a server may lack.
        raise UntypesetError(f"The window cannot open: {error}. `untypeset convert` needs no window.") from error
    return run_application(arguments.files)
