"""The error that a user's mistake raises, and the checks that every option shares."""

from collections.abc import Collection
from numbers import Integral


class InputError(ValueError):
    """A mistake in a file or an argument. The message names it and the way out."""


class WrongLanguage(InputError):
    """The texts are plainly not in the language that was given."""


def check_choice(name: str, value: object, choices: Collection[str]) -> None:
    """Refuse a value that is not one of `choices`."""
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"{name}={value!r} is not known; choose one of: {', '.join(choices)}.")


def check_whole_number(name: str, value: object, least: int, most: int | None = None) -> None:
    """Refuse a value that is not a whole number from `least` to `most`."""
    if isinstance(value, Integral) and not isinstance(value, bool):
        number = int(value)
        if number >= least and (most is None or number <= most):
            return
    allowed = f"of at least {least:,}" if most is None else f"from {least:,} to {most:,}"
    raise InputError(f"{name}={value!r} is out of range; give a whole number {allowed}.")
