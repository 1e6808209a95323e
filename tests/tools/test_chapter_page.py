"""The chapter's page in Chromium."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

HOSTILE = "<img src=x onerror=document.title=1></script><script>document.title=2</script>"
ESCAPED = HOSTILE.replace("<", "&lt;")
CHAPTER = f"""\
# Serving {ESCAPED}

Memory is scarce.

[FastServe](https://arxiv.org/abs/2305.05920) preempts requests {ESCAPED}.

[vLLM](https://arxiv.org/abs/2309.06180) is 9× faster.

| {" | ".join(["throughput"] * 12)} |
|{"--|" * 12}
| {ESCAPED} |{" measured |" * 11}
"""


@pytest.fixture
def address(project, world):
    world.papers["2305.05920"].body = f"It preempts requests {ESCAPED}."
    project.leads("vLLM — 2309.06180", "FastServe — 2305.05920")
    project.write("chapter.md", CHAPTER)
    project.verify("--doc", "chapter.md")
    return project.write("page.html", project.run("report", "--doc", "chapter.md", "--format", "html").out).as_uri()


@pytest.fixture
def browser():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        yield browser
        browser.close()


@pytest.mark.parametrize(("scheme", "width"), [("light", 1200), ("dark", 360)])
def test_it_fits_asks_for_nothing_and_keeps_text_as_text(address, browser, scheme, width):
    page = browser.new_page(color_scheme=scheme, viewport={"width": width, "height": 800}, offline=True)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(address)
    assert (requests, page.title(), page.locator("img").count()) == ([address], "leadcheck report", 0)
    for selector in ("main h2", "#n1 blockquote", "tbody"):
        assert HOSTILE in page.locator(selector).first.inner_text()
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    sentence, card = (page.locator(selector).bounding_box() for selector in ("#s1", "#n1"))
    assert (card["x"] > width / 2) if width > 800 else (card["y"] > sentence["y"])


def test_search_and_print(address, browser):
    page = browser.new_page(offline=True)
    page.goto(address)
    page.fill("#search", "scarce")
    assert (page.locator(".block:visible").count(), page.inner_text("#shown")) == (1, "1 of 5 passages")
    page.fill("#search", "")
    every = page.locator("blockquote").count()
    assert page.locator("blockquote:visible").count() < every
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert (page.locator("blockquote:visible").count(), page.is_visible(".filters")) == (every, False)


def test_the_keyboard_filters_and_jumps_without_javascript(address, browser):
    page = browser.new_page(java_script_enabled=False, offline=True)
    page.goto(address)
    assert not page.is_visible("#search")
    page.focus("#all")
    shown = []
    for _ in range(3):
        page.keyboard.press("ArrowRight")
        shown.append(page.locator(".block:visible").count())
    assert shown == [3, 1, 1]
    page.locator("#findings .error a").press("Enter")
    assert "9×" in page.inner_text(":target")
