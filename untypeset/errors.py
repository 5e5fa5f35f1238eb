"""One error class for each cause. Each owns the command's exit code for it."""


class UntypesetError(Exception):
    """The message is one sentence for the user."""

    exit_code = 1


class InputError(UntypesetError):
    """The file is missing, empty, damaged or not a PDF."""

    exit_code = 3


class PasswordError(InputError):
    exit_code = 4
