"""The manual keeps up with the code."""

import re
import runpy
import shlex
from dataclasses import fields, is_dataclass
from itertools import takewhile
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
import typer
from markdown_it import MarkdownIt

from leadcheck.chapters.rules.catalogue import RULES
from leadcheck.cli import app, usage
from leadcheck.model import Reason
from leadcheck.operations.notes import NoteRule
from leadcheck.reading.formats import BINARY_FORMATS_BY_SUFFIX, FORMATS_BY_SUFFIX
from leadcheck.report.groups import Group
from leadcheck.settings import Settings
from leadcheck.sources import services

ROOT = Path(__file__).parents[1]
REFERENCE = ROOT / "docs" / "reference.md"
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PROGRAM = typer.main.get_command(app)

# A call of the program, to the end of its line. Matches "$ leadcheck gate"; does not match "import leadcheck as x".
CALL = re.compile(
    r"(?:^\s*(?:- |run: |- run: |entry: )?|\$ |\| |&& |-- |Next: |`)(?:\w+=\S+ )*(?:\S*bin/)?leadcheck ([^`]+)"
)
# A variable that the source reads by name. Matches 'environ.get("NO_COLOR")'; does not match "environ.get(name)".
VARIABLE_READ = re.compile(r"""(?:environ\.get\(|environ\[|getenv\(|_folder\()"([A-Z_]+)"[,)\]]""")


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def manual():
    return "".join(path.read_text(encoding="utf-8") for path in PAGES)


def tokens_of(text):
    """The blocks of a Markdown text, each followed by what stands within it."""
    for block in MarkdownIt().enable("table").parse(text):
        yield block
        yield from block.children or ()


def faults_in_pages(find):
    return [f"{path.name}: {fault}" for path in PAGES for fault in find(path.read_text(encoding="utf-8"), path)]


# The reference


def test_the_command_reference_is_current():
    render = runpy.run_path(str(ROOT / "scripts" / "reference.py"))["render"]
    is_current = REFERENCE.read_text(encoding="utf-8") == render()
    assert is_current, "docs/reference.md is stale: run `make reference`"


def commands_under(command):
    yield command
    for each in usage.subcommands_of(command).values():
        yield from commands_under(each)


def test_every_command_and_parameter_has_a_sentence_of_help():
    described = [each for command in commands_under(PROGRAM) for each in (command, *command.params)]
    assert [each.name for each in described if not (each.help or "").strip().endswith(".")] == []


def test_every_command_has_a_heading_and_the_help_of_the_others():
    assert "Commands" not in usage.sections_of(PROGRAM)
    assert [each.name for each in commands_under(PROGRAM) if not isinstance(each, usage.Command | usage.Group)] == []


def test_help_gives_placeholders_choices_and_defaults_in_words(project):
    assert project.run("attach", "--help").out.startswith("Usage: leadcheck attach [OPTIONS] KEY PDF\n")
    shown = project.run("export", "--help").flat
    assert "Usage: leadcheck export [OPTIONS] [PATH...]" in shown
    assert "--format FORMAT What to write. One of: bibtex, csl-json, csv. Default: bibtex." in shown
    assert "Missing argument 'KEY'" in project.run("detach").err


# Command lines


def words_of(line):
    """The words of one command, without what the shell keeps, and without a hint's remark after two spaces."""
    lexer = shlex.shlex(line.partition("  ")[0], posix=True, punctuation_chars=True)
    lexer.whitespace_split = True
    return list(takewhile(lambda word: word[:1] not in tuple("|&;<>()"), lexer))


def fault_of(words, *, is_whole):
    """Why the program would refuse these words, or "". A mention in a sentence may leave out what is required."""
    command = PROGRAM
    while words and words[0] in usage.subcommands_of(command):
        command, words = usage.subcommands_of(command)[words[0]], words[1:]
    if not words and not is_whole:
        return ""
    if usage.subcommands_of(command):  # whose options are not parsed here, since that would carry them out
        flags = ["--help", *(flag for each in command.params for flag in each.opts)]
        return "" if not words or words[0] in flags else f"No such command or option: {words[0]}"
    try:
        command.make_context(command.name, [word for word in words if word != "--help"])
    except typer.TyperException as error:
        message = error.format_message()
        return "" if not is_whole and (message.startswith("Missing") or "requires an argument" in message) else message
    return ""


def command_lines(text):
    """The arguments of each call in a text's code, and whether they must be whole, as in a block or a quoted hint."""
    for token in tokens_of(text):
        if token.type == "fence" and token.info != "python":
            for line in token.content.replace("\\\n", "").splitlines():
                calls = (call for call in CALL.findall(line) if "[OPTIONS]" not in call)
                yield from ((call, "`" not in line or " " in call) for call in calls)
        elif token.type == "code_inline":
            yield from ((call, False) for call in CALL.findall(token.content))
            if token.content.split(" ")[0] in PROGRAM.commands and " -" in token.content:  # as in `fix --write`
                yield token.content, False


def refused_lines(text, _=None):
    for line, is_whole in command_lines(text):
        if fault := fault_of(words_of(line), is_whole=is_whole):
            yield f"{line}: {fault}"


def test_every_command_line_in_the_manual_parses():
    assert len(list(command_lines(manual()))) > 100
    assert faults_in_pages(refused_lines) == []


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("Run `leadcheck\nverfy`.", "No such command"),
        ("Run `fix --wrote`.", "No such option"),
        ("| a |\n| - |\n| `cat a \\| leadcheck check - --format pdf` |", "'pdf' is not one of"),
        ("```sh\n$ leadcheck attach orca  # a PDF\n```", "Missing argument 'PDF'"),
        ("```yaml\n  - run: leadcheck catalog list all > out\n```", "unexpected extra argument"),
        ("```\nNext: leadcheck gate  holds CI\n      leadcheck gate --al  shows more\n```", "No such option"),
    ],
)
def test_a_wrong_command_line_is_found(text, fault):
    (found,) = refused_lines(text)
    assert fault in found


def test_every_flag_that_the_manual_names_exists():
    flags = {flag for command in commands_under(PROGRAM) for each in command.params for flag in each.opts}
    flags |= {flag for command in commands_under(PROGRAM) for each in command.params for flag in each.secondary_opts}
    named = set(re.findall(r"(?<=[ (]`)--[a-z-]+", manual()))
    assert named - flags == {"--help"}


# Settings and other names


def settings_in(section, prefix=""):
    """Each setting's key, with its default."""
    for name in (each.name for each in fields(section) if each.name != "root"):
        value = getattr(section, name)
        yield from settings_in(value, f"{name}.") if is_dataclass(value) else [(prefix + name, value)]


def test_the_table_of_settings_has_every_key_and_no_other():
    table = page("commands.md").partition("## Settings")[2].partition("\n## ")[0]
    listed = [key for cell in re.findall(r"(?m)^\| (`.*?) \|", table) for key in re.findall(r"`(.+?)`", cell)]
    assert sorted(listed) == sorted(dict(settings_in(Settings(ROOT))))


def variables_read():
    """The variables that the source reads, other than those of the settings."""
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "src").rglob("*.py"))
    secrets = [service.secret for service in services() if service.secret]
    keys = {name for secret in secrets for name in (secret.variable, secret.fallback_variable) if name}
    return keys | set(VARIABLE_READ.findall(source))


def test_the_manual_names_every_variable():
    assert variables_read() > {"NO_COLOR", "GH_TOKEN"}
    assert [name for name in variables_read() if not re.search(rf"\b{name}\b", page("commands.md"))] == []


def test_every_variable_of_ours_in_the_manual_is_read():
    of_settings = {f"LEADCHECK_{key.upper().replace('.', '_')}" for key, _ in settings_in(Settings(ROOT))}
    assert set(re.findall(r"LEADCHECK_\w+", manual())) - of_settings - variables_read() == set()


def test_the_docs_name_every_reason_and_rule():
    docs = manual()
    assert [name for name in (*Reason, *RULES) if name and not re.search(rf"[`.]{name}\b", docs)] == []


def test_the_docs_name_every_suffix_note_and_part_of_the_report():
    leads, documents = page("leads.md"), page("documents.md")
    assert [each for each in (*FORMATS_BY_SUFFIX, *BINARY_FORMATS_BY_SUFFIX) if f"`{each}`" not in leads] == []
    rows = [*(f"| `{rule}` |" for rule in NoteRule), *(f"| {group.heading} | `{group.slug}` |" for group in Group)]
    assert [row for row in rows if row not in documents] == []


# Links


def anchors_of(path):
    """The anchors that GitHub gives a page's headings. A repeated heading gets a number."""
    tokens = MarkdownIt().parse(path.read_text(encoding="utf-8"))
    headings = [tokens[place + 1].content for place, token in enumerate(tokens) if token.type == "heading_open"]
    slugs = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
    return {f"{slug}-{seen}" if (seen := slugs[:place].count(slug)) else slug for place, slug in enumerate(slugs)}


def broken_links(text, path):
    for token in tokens_of(text):
        address = token.attrGet("href") or token.attrGet("src")
        if address and not (parts := urlsplit(unquote(address))).scheme:
            target = path.parent / parts.path if parts.path else path
            if not target.exists() or (parts.fragment and parts.fragment not in anchors_of(target)):
                yield address


def test_every_link_within_the_manual_leads_somewhere():
    assert faults_in_pages(broken_links) == []


def test_a_broken_link_is_found(tmp_path):
    text = "# One\n# One\n```sh\n# two\n```\n[a](#one) [b](a.md#one-1) [c](#two) ![d](d.png) [e](https://example.org)"
    (tmp_path / "a.md").write_text(text)
    assert list(broken_links(text, tmp_path / "a.md")) == ["#two", "d.png"]
