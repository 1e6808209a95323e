"""Lists what programs and scripts may rely on in the installed leadcheck, as one sentence for each fact.

A later version keeps a release's interface if its own list holds every sentence of the release's. So the sentences are
worded for an addition to leave them true: "Claim field 3 is title", and not "Claim has 19 fields".

Run as a script, this prints the list as JSON. It imports only what every release has, so that it runs on any of them.
"""

import dataclasses
import enum
import functools
import inspect
import io
import json
import os
import socket
import sys
import tempfile
from collections import defaultdict
from contextlib import ExitStack, chdir, contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from unittest import mock

import typer.main
from mock_network import served_by
from world import World, down

import leadcheck
from leadcheck import cli, settings

# The Python API


def python_names():
    for name in leadcheck.__all__:
        thing = getattr(leadcheck, name)
        if inspect.isclass(thing):
            yield from _class(name, thing)
        elif callable(thing):
            yield from _signature(name, thing)
        else:
            yield f"{name} is a {type(thing).__name__}"


def _class(name, kind):
    yield from (f"{name} is a kind of {base.__name__}" for base in (str, Exception) if issubclass(kind, base))
    if issubclass(kind, enum.Enum):
        yield from (f"{name}.{member.name} is {member.value!r}" for member in kind)
    elif dataclasses.is_dataclass(kind):
        yield from _signature(name, kind)
        fields = [field.name for field in dataclasses.fields(kind)]
        yield from (f"{name} field {place} is {field}" for place, field in enumerate(fields, 1))
        if kind.__dataclass_params__.frozen:
            yield f"{name} is frozen"
        for member in dir(kind):
            if not member.startswith("_") and member not in fields:
                yield from _member(f"{name}.{member}", getattr(kind, member))


def _member(name, member):
    if isinstance(member, property | functools.cached_property):
        yield f"{name} is a property"
    elif callable(member):
        yield from _signature(name, member)


def _signature(name, function):
    required = []
    for place, parameter in enumerate(inspect.signature(function).parameters.values(), 1):
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            yield f"{name}() takes any number of {parameter.kind.description} arguments"
            continue
        if parameter.kind is not parameter.KEYWORD_ONLY:
            yield f"{name}() takes {parameter.name} in place {place}"
        if parameter.kind is not parameter.POSITIONAL_ONLY:
            yield f"{name}() takes {parameter.name} by name"
        if parameter.default is parameter.empty:
            required.append(parameter.name)
        else:
            yield f"{name}() has the default {parameter.name} = {json.dumps(parameter.default, default=str)}"
    yield f"{name}() requires {', '.join(required) or 'nothing'}"


# The command line


def commands():
    return _command("leadcheck", typer.main.get_command(cli.app))


def _command(name, command):
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    options = [each for each in command.params if each.param_type_name == "option"]
    labelled = {f"argument {place}": each for place, each in enumerate(arguments, 1)}
    labelled |= {spelling: each for each in options for spelling in (*each.opts, *each.secondary_opts)}
    for label, parameter in labelled.items():
        if getattr(parameter, "is_flag", False):
            yield f"{name} {label} is a switch"
        else:
            yield f"{name} {label} takes a value"
        if parameter.multiple or parameter.nargs == -1:
            yield f"{name} {label} may be repeated"
        yield from (f"{name} {label} may be {choice}" for choice in getattr(parameter.type, "choices", ()))
        if not parameter.required:
            yield f"{name} {label} has the default {json.dumps(parameter.default)}"
    for option in options:
        yield from (f"{name} {short} is {option.opts[0]}" for short in option.opts[1:])
    yield f"{name} requires {', '.join(label for label, each in labelled.items() if each.required) or 'nothing'}"
    for own_name, subcommand in getattr(command, "commands", {}).items():
        yield from _command(f"{name} {own_name}", subcommand)


# A project to run the commands in

LEADS = """\
# Leads

## Topics
Works from 2023 to 2025.

1. Memory management for serving
2. Expert routing

## Serving
- KIVI — 2402.02750: GPTQ
- vLLM — 2309.06180
- EAGLE — 2401.15077, ICML 2024
- EAGLE-2 — 2401.15077
- FasterMoE — doi:10.1145/3503221.3508418
- Clockwork — OSDI 2020
- DeepEP — official repo
- Orca
- Quokka
- KVQuant — 2402.02750
- [TGI](https://github.com/huggingface/text-generation-inference)
- [Widget Notes](https://example.org/widget-notes)

## Rejected
- "BurstGPT"
- Treating vLLM as a model
"""
BIBLIOGRAPHY = """\
@misc{wu2023fast,
  title = {Fast Distributed Inference Serving for Large Language Models},
  author = {Wu, Bingyang and Zhong, Yinmin},
  year = {2023},
  eprint = {2305.05920},
  archiveprefix = {arXiv},
}
"""
CHAPTER = "[vLLM](https://arxiv.org/abs/2309.06180) is 4× faster, and [Quokka](https://arxiv.org/abs/2301.00001) too.\n"


class Project:
    """A folder whose commands are answered by the mock services."""

    def __init__(self, root, world):
        self.root, self.world = root, world

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text, encoding="utf-8")

    def run(self, command):
        """Returns the exit code and the standard output."""
        output, code = io.StringIO(), 0
        with redirect_stdout(output), redirect_stderr(io.StringIO()):
            try:
                cli.main([*command.split(), "--root", str(self.root)])
            except SystemExit as stop:
                code = stop.code
        return code, output.getvalue()

    def json(self, command):
        return json.loads(self.run(f"{command} --format json")[1])


@contextmanager
def new_project(*leads):
    """A project that sees neither the network nor this machine's settings."""
    world = World()
    with ExitStack() as stack:
        root = Path(stack.enter_context(tempfile.TemporaryDirectory())).resolve()
        variables = {"LEADCHECK_PACE": "0", "LEADCHECK_CACHE_DIR": str(root / ".cache"), "LEADCHECK_USER": "someone"}
        stack.enter_context(mock.patch.dict(os.environ, variables | {"PATH": os.environ["PATH"]}, clear=True))
        stack.enter_context(mock.patch.object(socket.socket, "connect", side_effect=AssertionError("a connection")))
        stack.enter_context(
            mock.patch.object(socket, "getaddrinfo", return_value=[(0, 0, 0, "", ("93.184.216.34", 0))])
        )
        stack.enter_context(served_by(world))
        stack.enter_context(chdir(root))
        project = Project(root, world)
        if leads:
            project.write("leads/a.md", "# Leads\n\n" + "".join(f"- {lead}\n" for lead in leads))
        yield project


# JSON


def json_fields():
    for command, outputs in _json_outputs().items():
        yield from shape_of(command, outputs)


def _json_outputs():
    """Each command's outputs over a project's life, which between them fill every field."""
    outputs = defaultdict(list)
    with new_project() as project:

        def keep(command, arguments=""):
            outputs[command].append(project.json(f"{command} {arguments}"))

        project.world.pages["https://example.org/widget-notes"] = "<title>Widget Notes</title><p>On widgets.</p>"
        project.write("leads/a.md", LEADS)
        project.write("leads/b.bib", BIBLIOGRAPHY)
        project.write("chapter.md", CHAPTER)
        keep("parse")
        keep("report")
        keep("verify", "--doc chapter.md")
        keep("diff", "0")
        project.run("accept Orca --why Seen.")
        project.run("reject Quokka --why Invented.")
        corrected = LEADS.replace("KVQuant — 2402.02750", "KVQuant — 2401.18079")
        project.write("leads/a.md", corrected.replace("- DeepEP — official repo\n", ""))
        project.world.papers["2402.02750"].title += " Compression"
        keep("verify --gate", "--refresh --doc chapter.md")
        keep("diff", "1")
        keep("verify")
        keep("report")
        keep("gate", "--doc chapter.md")
        keep("report --coverage")
        keep("report --coverage", "--doc chapter.md")
        for lead in project.json("report")["leads"]:
            keep("audit", lead["key"])
        keep("audit --check", "--replay --runs")
        keep("doctor")
        ledger = project.root / "verified/leads/a.jsonl"
        ledger.write_bytes(ledger.read_bytes().replace(b"Zirui", b"Someone"))
        keep("audit --check")
    return outputs


_JSON_TYPES = {dict: "object", list: "array", str: "string", bool: "boolean", int: "integer", float: "number"}


def shape_of(command, outputs):
    """The path and type of every field in some JSON outputs, and whether it is given even when null or empty."""
    values = defaultdict(list)

    def visit(path, value):
        values[path].append(value)
        if isinstance(value, list):
            for item in value:
                visit(f"{path}[]", item)
        elif isinstance(value, dict):
            for key, item in value.items():
                visit(f"{path}.{'<year>' if key.isdigit() else key}", item)

    for output in outputs:
        visit("$", output)
    for path, seen in values.items():
        if types := sorted({_JSON_TYPES[type(value)] for value in seen if value is not None}):
            yield f"{command}: {path} has the type {' or '.join(types)}"
        if None in seen:
            yield f"{command}: {path} may be null"
        if "" in seen or [] in seen:
            yield f"{command}: {path} may be empty"
    yield from (f"{command}: $.schema is {schema}" for schema in values["$.schema"])


# Exit codes


def exit_codes():
    def outcomes(situation, project, *commands):
        return [f"{situation}: `{command}` exits {project.run(command)[0]}" for command in commands]

    reading = (
        "parse",
        "report",
        "report --coverage",
        "diff 0",
        "prompt",
        "export --offline",
        "fix",
        "doctor --offline",
    )
    with new_project("KIVI — 2402.02750") as project:
        yield from outcomes("a lead that was never checked", project, "gate", "report")
        yield from outcomes("a right lead", project, "verify", "verify --gate", "gate", *reading)
        yield from outcomes("a right lead", project, "audit KIVI", "audit --check", "audit --replay", "catalog list")
        project.write("chapter.md", "See [Quokka](https://arxiv.org/abs/2301.00001).\n")
        yield from outcomes("a chapter that cites no verified work", project, "gate --doc chapter.md")
        misuses = ("verify --no-such-flag", "gate --format nonsense", "parse missing.md", "audit", "audit Quokka")
        yield from outcomes("bad usage", project, *misuses, "accept KIVI", "gate --since nowhere", "review")
        ledger = project.root / "verified/leads/a.jsonl"
        ledger.write_bytes(ledger.read_bytes().replace(b"Zirui", b"Someone"))
        yield from outcomes("a ledger edited by hand", project, "gate", "audit --check")
    with new_project("vLLM — 2305.05920") as project:
        yield from outcomes("a wrong lead", project, "verify", "verify --gate", "gate", *reading)
        yield from outcomes("an acknowledged rejection", project, "reject vLLM --why Wrong.", "gate")
        yield from outcomes("a decision taken back", project, "undo vLLM", "gate")
    with new_project("Orca") as project:
        yield from outcomes("a lead under review", project, "verify", "verify --gate", "gate")
        yield from outcomes("an accepted lead", project, "accept Orca --why Seen.", "gate")
    with new_project("KIVI — 2402.02750", "DeepEP — official repo") as project:
        project.world.faults[""] = down
        yield from outcomes("every source down", project, "verify", "verify --gate", "gate")
        project.world.faults = {"github": down}
        yield from outcomes("one source down", project, "verify", "verify --gate")
        project.write("leadcheck.toml", "pace = 'fast'")
        yield from outcomes("a bad setting", project, "verify", "gate")
    with new_project() as project:
        yield from outcomes("an empty folder", project, "verify", "gate", "init")


# Settings and variables

# For each type of setting, a value that no setting has by default: as TOML, as a variable's text, and as it is read.
_SAMPLES = {
    int: ("7", "7", 7),
    float: ("2.5", "2.5", 2.5),
    str: ('"/sample"', "/sample", "/sample"),
    tuple: ('["review", "unchecked"]', "review,unchecked", ("review", "unchecked")),
    dict: ('{ sample = "off" }', "", {"sample": "off"}),
}


def _settings_in(section, prefix=""):
    for field in dataclasses.fields(section):
        value = getattr(section, field.name)
        if dataclasses.is_dataclass(value):
            yield from _settings_in(value, f"{prefix}{field.name}.")
        elif field.name != "root":
            yield prefix + field.name, value


def setting_keys():
    with new_project() as project:

        def value_of(key):
            return dict(_settings_in(settings.load_settings(project.root)))[key]

        del os.environ["LEADCHECK_PACE"], os.environ["LEADCHECK_CACHE_DIR"]
        for key, default in dict(_settings_in(settings.load_settings(project.root))).items():
            yield f"{key} has the default {json.dumps(default)}"
            opposite = (json.dumps(not default), json.dumps(not default), not default)
            as_toml, as_text, sample = opposite if isinstance(default, bool) else _SAMPLES[type(default)]
            for file, table in (("leadcheck.toml", ""), ("pyproject.toml", "[tool.leadcheck]")):
                for spelling in dict.fromkeys((key, key.replace("_", "-"))):
                    project.write(file, f"{table}\n{spelling} = {as_toml}")
                    if value_of(key) == sample:
                        yield f"{key} is set by `{spelling} = {as_toml}` in {file}"
                (project.root / file).unlink()
            variable = f"LEADCHECK_{key.replace('.', '_').upper()}"
            with mock.patch.dict(os.environ, {variable: as_text}):
                if value_of(key) == sample:
                    yield f"{key} is set by {variable}={as_text}"


def other_variables():
    with new_project("Orca") as project:
        project.run("verify")
        with mock.patch.dict(os.environ, LEADCHECK_USER="Sample Person"):
            project.run("accept Orca --why Seen.")
        if "Sample Person" in json.dumps(project.json("report")["leads"][0]["decisions"]):
            yield "LEADCHECK_USER names who decides"
        with mock.patch.dict(os.environ, GITHUB_STEP_SUMMARY=str(project.root / "summary.md")):
            project.run("gate --format github")
        if (project.root / "summary.md").exists():
            yield "GITHUB_STEP_SUMMARY names the file for the job summary"
        for variable in ("GITHUB_TOKEN", "GH_TOKEN", "OPENALEX_API_KEY", "SEMANTIC_SCHOLAR_API_KEY"):
            with mock.patch.dict(os.environ, {variable: f"sample-{variable}"}):
                project.run("doctor")
            for request in project.world.requests:
                if f"sample-{variable}" in " ".join([str(request.url), *request.headers.values()]):
                    yield f"{variable} is sent to {request.url.host}"


PARTS = {
    "python": python_names,
    "commands": commands,
    "settings": setting_keys,
    "variables": other_variables,
    "json": json_fields,
    "exit codes": exit_codes,
}

if __name__ == "__main__":
    facts = {name: list(dict.fromkeys(part())) for name, part in PARTS.items()}
    sys.stdout.write(json.dumps(facts, indent=1) + "\n")
