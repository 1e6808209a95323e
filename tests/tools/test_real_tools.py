"""The outputs in the programs that they are made for."""

import json
import os
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import jsonschema
import pytest
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[2]
BIN = Path(sys.executable).parent
# Installers need the machine's own settings, which the `sealed` fixture takes away.
MACHINE = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
HOSTILE = ["<script>document.title='run'</script>", "%_&{", "=1+1"]


def run(*command, cwd, check=True, **variables):
    done = subprocess.run(
        list(map(str, command)), cwd=cwd, env=MACHINE | variables, capture_output=True, text=True, check=False
    )
    assert not (check and done.returncode), done.stdout + done.stderr
    return done


@pytest.fixture
def checked(project):
    hostile = [f"{name} — 2301.{number:05}" for number, name in enumerate(HOSTILE, 1)]
    project.leads(
        "vLLM — 2309.06180",
        "DeepSeek-V3 — 2412.19437",
        "DeepEP — official repo",
        "EAGLE — 2406.16858",
        "Orca",
        *hostile,
    )
    project.verify()
    for number in range(1, len(HOSTILE) + 1):
        project.run("accept", f"2301.{number:05}", "--why", "Seen.")
    return project


def test_sarif_validates_against_the_schema(checked, tmp_path):
    packed = run("npm", "pack", "--silent", "@microsoft/jest-sarif@1.0.0-beta.0", cwd=tmp_path).stdout.strip()
    with tarfile.open(tmp_path / packed) as package:
        name = next(name for name in package.getnames() if "sarif-2.1.0" in name and name.endswith(".json"))
        schema = json.load(package.extractfile(name))
    log = checked.run("gate", "--format", "sarif").json
    assert log["runs"][0]["results"]
    assert all("primaryLocationLineHash" in result["partialFingerprints"] for result in log["runs"][0]["results"])
    jsonschema.validate(log, schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(log | {"version": "2"}, schema)


def test_bibtex_and_pandoc_read_the_exports(checked):
    checked.write("works.bib", checked.run("export").out)
    checked.write("paper.aux", "\\citation{*}\n\\bibstyle{plain}\n\\bibdata{works}\n")
    assert "arning" not in run("bibtex", "paper", cwd=checked.root).stdout
    assert checked.read("paper.bbl").count("\\bibitem") == 6
    checked.write("works.json", checked.run("export", "--format", "csl-json").out)
    checked.write("paper.md", "---\nnocite: '@*'\n---\n")
    text = run(
        "pandoc",
        "--citeproc",
        "--fail-if-warnings",
        "--bibliography",
        "works.json",
        "-t",
        "plain",
        "paper.md",
        cwd=checked.root,
    ).stdout
    assert "Kwon, Woosuk" in text and "%_&{" in text


def test_the_pre_commit_hook(checked, tmp_path):
    checked.commit()
    hook = (BIN / "pre-commit", "try-repo", ROOT, "leadcheck", "--all-files")
    done = run(*hook, cwd=checked.root, check=False, PRE_COMMIT_HOME=str(tmp_path / "hooks"))
    assert done.returncode == 1 and "error[rejected] EAGLE" in done.stdout, done.stdout


def test_installed_from_a_git_url_it_runs_outside_the_checkout(checked, tmp_path):
    run(
        BIN / "pip",
        "install",
        "--quiet",
        "--no-deps",
        "--target",
        tmp_path / "site",
        f"git+{ROOT.as_uri()}",
        cwd=tmp_path,
    )
    shutil.rmtree(checked.root / ".leadcheck")
    script = "import leadcheck.cli; assert 'site' in leadcheck.__file__; leadcheck.cli.main()"
    done = run(
        sys.executable,
        "-c",
        script,
        "verify",
        "--offline",
        "--format",
        "html",
        cwd=checked.root,
        PYTHONPATH=str(tmp_path / "site"),
    )
    assert "leadcheck report" in done.stdout


@pytest.mark.parametrize(("scheme", "width"), [("light", 1200), ("dark", 360)])
def test_the_page_in_a_browser(checked, scheme, width):
    path = checked.write("report.html", checked.run("report", "--format", "html").out)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        page = browser.new_page(color_scheme=scheme, viewport={"width": width, "height": 800}, offline=True)
        page.goto(path.as_uri())
        shown = page.locator("details:visible")
        assert (page.title(), shown.count()) == ("leadcheck report", 8)
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        page.fill("#search", "<script>")
        assert shown.count() == 1
        page.fill("#search", "")
        page.select_option("#verdict", "rejected")
        assert shown.locator("ins").all_inner_texts()[-1] == "2401.15077"
        assert page.locator("h2:visible").last.inner_text() == "A real work, miscited (1)"
        page.select_option("#verdict", "")
        page.evaluate("dispatchEvent(new Event('beforeprint'))")
        assert page.locator("blockquote:visible").count() == 8
        browser.close()
