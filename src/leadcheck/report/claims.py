"""The parts of a claim that `Claim.describe` leaves out, in words."""

from __future__ import annotations

from leadcheck.model import Claim, Mention


def _value_in_words(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(_value_in_words, value))
    if isinstance(value, Mention):
        cited_with = f" (with {', '.join(value.cited_with)})" if value.cited_with else ""
        return " or ".join(value.names) + cited_with
    if isinstance(value, Claim):
        return " ".join(f"{name} {words}" for name, words in fields_in_words(value).items())
    return "yes" if value is True else str(value)


def fields_in_words(claim: Claim) -> dict[str, str]:
    """Each field that the claim fills, by its name, as text."""
    return {name: _value_in_words(getattr(claim, name)) for name in claim.to_json()}


def claim_in_words(claim: Claim) -> str:
    """What a claim says, field by field, without which of it is guessed."""
    return ", ".join(f"{name} “{words}”" for name, words in fields_in_words(claim).items() if name != "guessed")


def guesses_of(claim: Claim) -> list[tuple[str, str]]:
    """Each field that may have been misread, with its value. The claim's `also` are included."""
    fields = ((each, name, words) for each in (claim, *claim.also) for name, words in fields_in_words(each).items())
    return [(name, words) for each, name, words in fields if each.is_guess(name)]


def texts_to_compare(old: Claim, new: Claim) -> tuple[str, str]:
    """Two claims in short form, each followed by the fields in which they differ where that form would hide it."""
    before, after = fields_in_words(old), fields_in_words(new)
    differing = [name for name in before | after if before.get(name) != after.get(name)]
    hidden = [
        name
        for name in differing
        if old.describe() == new.describe()
        or before.get(name, "") not in old.describe()
        or after.get(name, "") not in new.describe()
    ]
    # The item's own words repeat every other field, so they are shown only if nothing else tells the claims apart.
    shown = hidden if differing == ["wording"] else [name for name in hidden if name != "wording"]

    def text(claim: Claim, fields: dict[str, str]) -> str:
        return " ".join(
            [claim.describe(), *(f"({name.replace('_', ' ')}: {fields[name]})" for name in shown if name in fields)]
        )

    return text(old, before), text(new, after)
