"""Settings: flags, then LEADCHECK_* variables, then leadcheck.toml or [tool.leadcheck]."""

from __future__ import annotations

import math
import os
import re
import tomllib
from dataclasses import dataclass, field, fields, is_dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from leadcheck.errors import LeadcheckError, cause_of

CONFIG_NAME = "leadcheck.toml"
Section = TypeVar("Section")


@dataclass(frozen=True)
class GatePolicy:
    fail_on: tuple[str, ...] = ("rejected", "review", "unchecked")
    allow_catalog: bool = True
    allow_human: bool = True
    max_age_days: int = 0  # 0: evidence of any age counts


@dataclass(frozen=True)
class DocPolicy:
    paths: tuple[str, ...] = ()  # the chapters that `report --coverage` reads
    levels: dict[str, str] = field(default_factory=dict)
    subjects: tuple[str, ...] = ()
    aspects: tuple[str, ...] = ()  # "cache|缓存": any one of the spellings covers the aspect
    separate: dict[str, str] = field(default_factory=dict)  # pairs of topics that must not share a chapter


@dataclass(frozen=True)
class Settings:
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

    @property
    def shared_folder(self) -> Path:
        """Where catalogs and the services' pace are kept, for all projects."""
        if self.cache_dir:
            return self.root / Path(self.cache_dir).expanduser()
        import platformdirs

        return platformdirs.user_cache_path("leadcheck")


def find_root(start: Path) -> Path:
    marked = (f for f in (start, *start.parents) if (f / CONFIG_NAME).is_file() or (f / "leads").is_dir())
    return next(marked, start)


def load_settings(root: Path | None = None) -> Settings:
    root = (root or find_root(Path.cwd())).resolve()
    if not root.is_dir():
        raise LeadcheckError(f"{root}: the root is not a folder")
    settings = Settings(root)
    for name, keys in ((CONFIG_NAME, ()), ("pyproject.toml", ("tool", "leadcheck"))):
        if (root / name).is_file():
            settings = _from_file(settings, root / name, keys)
            break
    settings = _from_environment(settings, "LEADCHECK_")
    if folder := os.environ.get("LEADCHECK_CACHE_DIR"):
        settings = replace(settings, cache_dir=str(Path(folder).expanduser().resolve()))
    return settings


class _BadSetting(Exception):
    """Holds the key and what is wrong with it."""


def _from_file(settings: Settings, path: Path, keys: tuple[str, ...]) -> Settings:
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
        return _apply(settings, table)
    except _BadSetting as error:
        key, cause = error.args
        place = re.search(rf"(?m)^[ \t\[]*{re.escape(key)}\b", text)
        line = text.count("\n", 0, place.start()) + 1 if place else 1
        raise LeadcheckError(f"{path.name}:{line}: `{key}` {cause}") from None


def _defaults(section: Any) -> dict[str, Any]:
    return {each.name: getattr(section, each.name) for each in fields(section) if each.name != "root"}


def _apply(section: Section, table: dict[str, Any]) -> Section:
    defaults, changes = _defaults(section), {}
    for key, value in table.items():
        name = key.replace("-", "_")
        if name not in defaults:
            raise _BadSetting(key, f"is not a setting; these are: {', '.join(defaults)}")
        changes[name] = _checked(key, value, defaults[name])
    return replace(section, **changes)  # type: ignore[type-var]


_CHOICES = {"fail_on": ("rejected", "review", "unchecked"), "levels": ("error", "warning", "note", "off")}


def _checked(key: str, value: Any, default: Any) -> Any:
    if is_dataclass(default):
        if not isinstance(value, dict):
            raise _BadSetting(key, "must be a table")
        return _apply(default, value)
    if isinstance(default, tuple | dict):
        value = [value] if isinstance(value, str) else value
        shape, wanted = (dict, "a table of strings") if isinstance(default, dict) else (list, "a list of strings")
        items = value.values() if isinstance(value, dict) else value
        if not isinstance(value, shape) or not all(isinstance(item, str) for item in items):
            raise _BadSetting(key, f"must be {wanted}")
        if (choices := _CHOICES.get(key.replace("-", "_"))) and not set(items) <= set(choices):
            raise _BadSetting(key, f"takes only {', '.join(choices)}")
        return value if isinstance(value, dict) else tuple(items)
    if isinstance(default, bool | str):
        if type(value) is not type(default):
            raise _BadSetting(key, "must be true or false" if isinstance(default, bool) else "must be a string")
        return value
    if type(value) not in (int, float) or not 0 <= value <= 100_000 or math.isnan(value):
        raise _BadSetting(key, "must be a number from 0 to 100000")
    return type(default)(value)


def _from_environment(section: Section, prefix: str) -> Section:
    changes = {}
    for name, default in _defaults(section).items():
        variable = prefix + name.upper()
        if is_dataclass(default):
            changes[name] = _from_environment(default, f"{variable}_")
        elif (text := os.environ.get(variable)) and not isinstance(default, dict):
            try:
                changes[name] = _checked(name, _typed(text, default), default)
            except _BadSetting as error:
                raise LeadcheckError(f"{variable} {error.args[1]}, not {text!r}") from None
    return replace(section, **changes)  # type: ignore[type-var]


def _typed(text: str, default: object) -> object:
    if isinstance(default, bool):
        return {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False}.get(text.lower(), text)
    if isinstance(default, int | float):
        return float(text) if re.fullmatch(r"\d+\.?\d*|\.\d+", text) else text
    return text.split(",") if isinstance(default, tuple) else text
