"""The numbers and units of the siunitx package, as the text that they print."""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Decimal

from leadcheck.reading.formats.latex.tokens import Kind, Stream, Token
from leadcheck.text.data import load_data
from leadcheck.text.patterns import lazy

# A number with a power of ten, which is written out. Matches "1.5e6" and "e-3"; does not match "1.5" or "1e23".
_WITH_POWER = lazy(r"([+-]?\d{1,20}(?:\.\d{1,20})?)?[eEdD]([+-]?(?:1[0-5]|\d))")
# The uncertainty in the last digits. Matches "(3)"; does not match "3".
_UNCERTAINTY = lazy(r"\([\d.]{1,20}\)")
_UNSPACED_UNITS = ("", "%", "×", "x", "°")


def is_quantity(command: Token, stream: Stream) -> bool:
    r"""Whether a command prints a number or a unit. The physics package has a `\qty(…)` that only sets brackets."""
    following = stream.peek() if command.text in load_data("siunitx")["commands"] else None
    return bool(following and (following.kind is Kind.OPEN or following.is_sign("[")))


def take_quantity(command: Token, stream: Stream) -> str:
    """Takes the arguments of such a command, and returns what it prints."""
    stream.option()
    numbers: list[str] = []
    before = unit = ""
    for argument in load_data("siunitx")["commands"][command.text]:
        if argument == "number":
            numbers.append(_numbers(stream.argument()))
        elif argument == "currency":
            before = _symbols(stream.option() or ())
        else:
            unit = _symbols(stream.argument())
    unit = "°" if command.text == "ang" else unit
    if numbers and unit not in _UNSPACED_UNITS:
        unit = f" {unit}"
    # Each number of a list has the unit, and a range has it once.
    return ", ".join(f"{before}{each}{unit}" for each in "–".join(numbers).split(";"))


def _numbers(tokens: Sequence[Token]) -> str:
    written = _UNCERTAINTY.sub("", _symbols(tokens).replace(" ", "")).replace("+-", "±").replace("--", "–")
    return ";".join(map(_written_out, written.replace("x", " × ").split(";")))


def _written_out(number: str) -> str:
    power = _WITH_POWER.fullmatch(number)
    return f"{Decimal(power[1] or 1).scaleb(int(power[2])):f}" if power else number


def _symbols(tokens: Sequence[Token]) -> str:
    r"""What some tokens print. A unit that the document declares itself, such as `\token`, prints its name."""
    symbols = load_data("siunitx")["symbols"]
    printed = (
        symbols.get(token.text, token.text) if token.kind is Kind.COMMAND else token.text.replace("$", "")
        for token in tokens
        if token.kind in (Kind.COMMAND, Kind.TEXT, Kind.SIGN)
    )
    return " ".join("".join(printed).replace("~", " ").split())
