"""How a command and its parameters are described, in `--help`, in the manual's reference and to a shell.

The commands and parameters here are click's. They are typed `Any` because typer keeps its copy of click private.
"""

from __future__ import annotations

from collections import defaultdict
from typing import Any

from typer.core import TyperCommand, TyperGroup

_OTHER_COMMANDS = "Commands"  # the heading of the commands that were given none


def is_argument(parameter: Any) -> bool:
    """Whether a parameter is given by its place, and not by a flag."""
    return bool(parameter.param_type_name == "argument")


def takes_value(parameter: Any) -> bool:
    """Whether a parameter is anything but a switch."""
    return is_argument(parameter) or not parameter.is_flag


def choices_of(parameter: Any) -> list[str]:
    """The only values that a parameter takes, if it has such a list."""
    return [str(choice) for choice in getattr(parameter.type, "choices", ())]


def placeholder_of(parameter: Any) -> str:
    """The word that stands for a parameter's value, such as FILE: its metavar, or else its name in the singular."""
    if parameter.metavar:
        return str(parameter.metavar).strip("[].")
    name: str = parameter.opts[0].lstrip("-").upper()
    return name.removesuffix("S") if parameter.nargs == -1 else name


def term_of(parameter: Any) -> str:
    """A parameter as it is typed: "PATH...", "-o, --output FILE" or "--complete / --partial"."""
    if is_argument(parameter):
        return placeholder_of(parameter) + ("..." if parameter.nargs == -1 else "")
    flags = " / ".join([", ".join(sorted(parameter.opts, key=len)), *parameter.secondary_opts])
    return f"{flags} {placeholder_of(parameter)}" if takes_value(parameter) else flags


def meaning_of(parameter: Any) -> str:
    """A parameter's help, and then its choices, its default and whether it may be repeated or must be given."""
    sentences = [parameter.help or ""]
    if choices := choices_of(parameter):
        sentences.append(f"One of: {', '.join(choices)}.")
    if takes_value(parameter) and parameter.default and parameter.show_default:
        sentences.append(f"Default: {parameter.default}.")
    if parameter.multiple and "repeated" not in sentences[0]:
        sentences.append("May be repeated.")
    if parameter.required and not is_argument(parameter):
        sentences.append("Required.")
    return " ".join(sentences).strip()


def usage_of(command: Any) -> list[str]:
    """What follows a command's name: its required options, and its arguments with the optional ones in brackets."""
    arguments = [each for each in command.params if is_argument(each)]
    return [
        "[OPTIONS]",
        *(term_of(each) for each in command.params if each.required and not is_argument(each)),
        *(term_of(each) if each.required else f"[{term_of(each)}]" for each in arguments),
        *(["COMMAND ..."] if subcommands_of(command) else []),
    ]


def subcommands_of(command: Any) -> dict[str, Any]:
    """The commands of a group, by name. Any other command has none."""
    return dict(getattr(command, "commands", {}))


def sections_of(group: Any) -> dict[str, dict[str, Any]]:
    """The commands of a group, by heading and then by name."""
    sections: dict[str, dict[str, Any]] = defaultdict(dict)
    for name, command in subcommands_of(group).items():
        heading = command.rich_help_panel
        sections[heading if isinstance(heading, str) else _OTHER_COMMANDS][name] = command
    return sections


def summary_of(command: Any) -> str:
    """The first paragraph of a command's help, on one line."""
    return " ".join((command.help or "").partition("\n\n")[0].split())


def _write_sections(command: Any, context: Any, formatter: Any) -> None:
    """Writes the lists of a help page: the commands under their headings, the arguments, and the options."""
    parameters = [each for each in command.get_params(context) if not each.hidden]
    lists = {
        heading: [(name, summary_of(each)) for name, each in commands.items()]
        for heading, commands in sections_of(command).items()
    }
    lists["Arguments"] = [(term_of(each), meaning_of(each)) for each in parameters if is_argument(each)]
    lists["Options"] = [(term_of(each), meaning_of(each)) for each in parameters if not is_argument(each)]
    widest = max(map(len, subcommands_of(command)), default=0)  # so that the commands line up across headings
    for heading, rows in lists.items():
        if rows:
            with formatter.section(heading):
                formatter.write_dl([(term.ljust(widest), meaning) for term, meaning in rows])


class Command(TyperCommand):
    """A command whose help is written in this module's terms."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        for argument in filter(is_argument, self.params):
            argument.metavar = placeholder_of(argument)  # which is what an error of usage calls it

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        """The usage line, after the command's name."""
        return usage_of(self)

    def format_options(self, ctx: Any, formatter: Any) -> None:
        """Writes the arguments and the options."""
        _write_sections(self, ctx, formatter)


class CommandWithPastedText(Command):
    """Takes a line that was pasted with its bullet, as in "- Name — ID", for an argument and not for an option."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Parses the arguments, with a space before each such bullet."""
        return super().parse_args(ctx, [f" {each}" if each.startswith("- ") else each for each in args])


class Group(TyperGroup):
    """A group whose help lists its commands under headings. A command's `rich_help_panel` is its heading."""

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        """The usage line, after the group's name."""
        return usage_of(self)

    def format_options(self, ctx: Any, formatter: Any) -> None:
        """Writes the commands and the options."""
        _write_sections(self, ctx, formatter)
