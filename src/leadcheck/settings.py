"""Settings: flags, then LEADCHECK_* variables, then leadcheck.toml or [tool.leadcheck]."""

from __future__ import annotations

import os
import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, field, fields, is_dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from leadcheck.errors import LeadcheckError, cause_of

CONFIG_NAME = "leadcheck.toml"
VARIABLE_PREFIX = "LEADCHECK_"
Section = TypeVar("Section")  # the settings as a whole, or one of their tables

# The files that may hold the settings, each with the keys of its table. Only the first that exists is read.
_CONFIG_FILES = {CONFIG_NAME: (), "pyproject.toml": ("tool", "leadcheck")}
# The settings whose items must be among certain words.
_CHOICES = {"fail_on": ("rejected", "review", "unchecked"), "levels": ("error", "warning", "note", "off")}
_LARGEST_NUMBER = 100_000
_BOOLEANS = {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False}
# Matches "2", "2.5" and ".5"; does not match "-1" or "1e3".
_PLAIN_NUMBER = re.compile(r"\d+\.?\d*|\.\d+")


@dataclass(frozen=True)
class GatePolicy:
    """The [gate] table: which leads fail the gate."""

    fail_on: tuple[str, ...] = ("rejected", "review", "unchecked")
    allow_catalog: bool = True
    allow_human: bool = True
    max_age_days: int = 0  # 0: evidence of any age counts


@dataclass(frozen=True)
class DocPolicy:
    """The [doc] table: what a chapter is held to."""

    paths: tuple[str, ...] = ()  # the chapters that `report --coverage` reads
    levels: dict[str, str] = field(default_factory=dict)  # by rule
    subjects: tuple[str, ...] = ()  # each must be covered in every aspect
    aspects: tuple[str, ...] = ()  # "cache|缓存": any one of the spellings covers the aspect
    separate: dict[str, str] = field(default_factory=dict)  # pairs of topics that must not share a chapter


@dataclass(frozen=True)
class CoveragePolicy:
    """The [coverage] table: what a person adds to the coverage report."""

    ties: dict[str, str] = field(default_factory=dict)  # words of a section's heading, and of each topic, with "|"


@dataclass(frozen=True)
class Settings:
    """A project's root and its settings. docs/commands.md explains each."""

    root: Path
    paths: tuple[str, ...] = ("leads",)
    catalogs: tuple[str, ...] = ()
    max_age_days: int = 90
    pace: float = 1.0
    timeout: float = 20.0
    mailto: str = ""
    cache_dir: str = ""
    allow_private_urls: bool = False
    sites: dict[str, str] = field(default_factory=dict)
    gate: GatePolicy = GatePolicy()
    doc: DocPolicy = field(default_factory=DocPolicy)
    coverage: CoveragePolicy = field(default_factory=CoveragePolicy)

    @property
    def shared_folder(self) -> Path:
        """The folder in which all projects keep their catalogs and the times of their last requests."""
        if self.cache_dir:
            return self.root / Path(self.cache_dir).expanduser()
        import platformdirs

        return platformdirs.user_cache_path("leadcheck")


def find_root(start: Path) -> Path:
    """The nearest folder, from this one upward, that has leadcheck.toml or leads/; or else this one."""
    for folder in (start, *start.parents):
        if (folder / CONFIG_NAME).is_file() or (folder / "leads").is_dir():
            return folder
    return start


def has_settings(root: Path) -> bool:
    """Whether a folder has leadcheck.toml, or a table for leadcheck in its pyproject.toml."""
    pyproject = root / "pyproject.toml"
    return (root / CONFIG_NAME).exists() or (pyproject.is_file() and b"[tool.leadcheck" in pyproject.read_bytes())


def load_settings(root: Path | None = None) -> Settings:
    """Reads a project's settings from its file and the environment. Raises LeadcheckError for a bad one."""
    root = (root or find_root(Path.cwd())).resolve()
    if not root.is_dir():
        raise LeadcheckError(f"{root}: the root is not a folder")
    settings = Settings(root)
    for name, keys in _CONFIG_FILES.items():
        if (root / name).is_file():
            settings = _with_file(settings, root / name, keys)
            break
    settings = _with_environment(settings, VARIABLE_PREFIX)
    # A relative path in a file starts at the root, and one in a variable at the working folder.
    if folder := os.environ.get(f"{VARIABLE_PREFIX}CACHE_DIR"):
        settings = replace(settings, cache_dir=str(Path(folder).expanduser().resolve()))
    return settings


class _BadSetting(Exception):
    """A key, as the user spelled it, and what is wrong with it. The caller adds where the key stands."""

    def __init__(self, key: str, problem: str) -> None:
        self.key, self.problem = key, problem


def _with_file(settings: Settings, path: Path, keys: tuple[str, ...]) -> Settings:
    """The settings as changed by the table under these keys in a TOML file."""
    try:
        text = path.read_text(encoding="utf-8-sig")
        table = tomllib.loads(text)
    except OSError as error:
        raise LeadcheckError(f"{path.name}: {cause_of(error)}") from None
    except ValueError as error:
        raise LeadcheckError(f"{path.name}: not valid TOML: {error}") from None
    for key in keys:
        table = table.get(key, {})
    try:
        return _with_table(settings, table)
    except _BadSetting as bad:
        raise LeadcheckError(f"{path.name}:{_line_of(bad.key, text)}: `{bad.key}` {bad.problem}") from None


def place_of_setting(root: Path, key: str) -> str:
    """Where a key stands in a project's settings, as `file:line`."""
    path = next((root / name for name in _CONFIG_FILES if (root / name).is_file()), None)
    return f"{path.name}:{_line_of(key, path.read_text(encoding='utf-8-sig'))}" if path else CONFIG_NAME


def _line_of(key: str, text: str) -> int:
    """The first line of a TOML text that starts with `key`, `"key"` or `[key]`, or else 1."""
    place = re.search(rf"""(?m)^[ \t\[]*(?:{re.escape(key)}\b|["']{re.escape(key)}["'])""", text)
    return text.count("\n", 0, place.start()) + 1 if place else 1


def _values_of(section: Any) -> dict[str, Any]:
    """The present value of each key that a user may set."""
    return {each.name: getattr(section, each.name) for each in fields(section) if each.name != "root"}


def _with_table(section: Section, table: dict[str, Any]) -> Section:
    present, changes = _values_of(section), {}
    for key, value in table.items():
        name = key.replace("-", "_")
        if name not in present:
            raise _BadSetting(key, f"is not a setting; these are: {', '.join(present)}")
        changes[name] = _validated(key, value, present[name])
    return replace(section, **changes)  # type: ignore[type-var]


def _validated(key: str, value: Any, present: Any) -> Any:
    """A new value for a setting, in the type of its present one. Raises _BadSetting if it does not fit."""
    if is_dataclass(present):
        if not isinstance(value, dict):
            raise _BadSetting(key, "must be a table")
        return _with_table(present, value)
    if isinstance(present, dict):
        if not isinstance(value, dict) or not _are_strings(value.values()):
            raise _BadSetting(key, "must be a table of strings")
        _require_choices(key, value.values())
        return value
    if isinstance(present, tuple):
        items = [value] if isinstance(value, str) else value
        if not isinstance(items, list) or not _are_strings(items):
            raise _BadSetting(key, "must be a list of strings")
        _require_choices(key, items)
        return tuple(items)
    if isinstance(present, bool | str):
        if type(value) is not type(present):
            raise _BadSetting(key, "must be true or false" if isinstance(present, bool) else "must be a string")
        return value
    if type(value) not in (int, float) or not 0 <= value <= _LARGEST_NUMBER:
        raise _BadSetting(key, f"must be a number from 0 to {_LARGEST_NUMBER}")
    return type(present)(value)


def _are_strings(items: Iterable[object]) -> bool:
    return all(isinstance(item, str) for item in items)


def _require_choices(key: str, items: Iterable[str]) -> None:
    choices = _CHOICES.get(key.replace("-", "_"))
    if choices and any(item not in choices for item in items):
        raise _BadSetting(key, f"takes only {', '.join(choices)}")


def _with_environment(section: Section, prefix: str) -> Section:
    """The settings as changed by the variables with this prefix. A table of strings has no variable."""
    changes = {}
    for name, present in _values_of(section).items():
        variable = prefix + name.upper()
        if is_dataclass(present):
            changes[name] = _with_environment(present, f"{variable}_")
        elif (text := os.environ.get(variable)) and not isinstance(present, dict):
            try:
                changes[name] = _validated(name, _parse_variable(text, present), present)
            except _BadSetting as bad:
                raise LeadcheckError(f"{variable} {bad.problem}, not {text!r}") from None
    return replace(section, **changes)  # type: ignore[type-var]


def _parse_variable(text: str, present: object) -> object:
    """Reads a variable as the type of the setting. Text that does not fit stays text, for `_validated` to refuse."""
    if isinstance(present, bool):
        return _BOOLEANS.get(text.lower(), text)
    if isinstance(present, int | float):
        return float(text) if _PLAIN_NUMBER.fullmatch(text) else text
    return text.split(",") if isinstance(present, tuple) else text
