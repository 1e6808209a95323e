"""The drill `readers`: no input gives a traceback or a hang, and reading takes time in proportion to size.

MUTATIONS sets how many mutations of each small file are read. SHAPES keeps only the shapes with that text in the name.
"""

from __future__ import annotations

import gc
import os
import random
import signal
import time
import traceback
from contextlib import suppress
from pathlib import Path

from documents import pdf_of, word_of
from harness import Figures
from reader_inputs import SEEDS, SPLINTERS, Shape, shapes

from leadcheck import limits
from leadcheck.errors import LeadcheckError
from leadcheck.reading import parse_bytes

MOST_GROWTH = 15  # the time for a whole input, over the time for a tenth of it
HANG_SECONDS = 10  # of processor time, for one input, besides what its size accounts for
_NOISE_SECONDS = 0.05  # a whole that is read faster than this is too quick to compare
_TIMINGS = 3  # at most; the best counts
_LARGER = 5  # times the copies, for a second look
_MOST_EDITS = 4  # in one mutation
_LONGEST_EDIT = 40  # characters


class _Hang(BaseException):
    """The time for one input is up. No reader's `except Exception` can swallow this."""


def _raise_hang(*_: object) -> None:
    raise _Hang


def _packed(text: str, file: str) -> bytes:
    """The bytes of a file. The text is a PDF's lines, a Word file's XML, the raw bytes of either, or the file's own."""
    if file.startswith("raw."):
        return text.encode("latin-1", errors="replace")
    if file.endswith(".pdf"):
        return pdf_of(text.split("\n"))
    return word_of(text) if file.endswith(".docx") else text.encode()


def _read(text: str, file: str, most_seconds: float = HANG_SECONDS) -> float:
    """Reads a text, and returns the processor time that it took. A refusal with a message is a proper end."""
    data = _packed(text, file)
    signal.signal(signal.SIGVTALRM, _raise_hang)
    signal.setitimer(signal.ITIMER_VIRTUAL, most_seconds)
    gc.disable()  # as the command line all but does
    started = time.thread_time()  # while the timer runs, the process's clock only moves in ticks
    try:
        with suppress(LeadcheckError):
            parse_bytes(data, file)
        return time.thread_time() - started
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        gc.enable()


def _described(error: BaseException) -> str:
    """The kind of an error, and the last place in leadcheck that it passed."""
    frames = traceback.extract_tb(error.__traceback__)
    last = [frame for frame in frames if "leadcheck" in Path(frame.filename).parts][-1]
    kind = "a hang" if isinstance(error, _Hang) else type(error).__name__
    return f"{kind} in {last.name} ({Path(last.filename).name}:{last.lineno})"


def _fault_of(text: str, file: str) -> str:
    """What goes wrong in reading a text, or ""."""
    try:
        _read(text, file)
    except (Exception, _Hang) as error:
        return _described(error)
    return ""


def _mutated(text: str, dice: random.Random) -> str:
    """The text after a few random insertions, deletions, repeats, moves and cuts."""
    for _ in range(dice.randint(1, _MOST_EDITS)):
        start = dice.randrange(len(text) + 1)
        end = start + dice.randint(1, dice.choice((1, _LONGEST_EDIT)))
        before, piece, after = text[:start], text[start:end], text[end:]
        splinter = dice.choice(SPLINTERS)
        edits = (splinter + piece, splinter, "", piece * 2, piece.swapcase())
        text = dice.choice([*(before + edit + after for edit in edits), piece + before + after, before])
    return text


def _smallest(text: str, file: str, fault: str) -> str:
    """The text without every stretch that the fault does not need."""
    width = len(text) // 2
    while width:
        start = 0
        while start < len(text):
            shorter = text[:start] + text[start + width :]
            if _fault_of(shorter, file) == fault:
                text = shorter
            else:
                start += width
        width //= 2
    return text


def _mutations() -> Figures:
    """Reads mutations of each small file, by its suffix and with the format left to be sniffed."""
    rounds = int(os.environ.get("MUTATIONS", 1_000))
    faults = set()
    for name, seed in SEEDS.items():
        dice = random.Random(name)
        for _ in range(rounds):
            text, file = _mutated(seed, dice), dice.choice((name, name, name, "unknown"))
            if (fault := _fault_of(text, file)) and fault not in faults:
                faults.add(fault)
                yield f"{fault}: {file} = {text if 'hang' in fault else _smallest(text, file, fault)!r}", False
    yield f"{rounds * len(SEEDS):,} mutations of {len(SEEDS)} files: {len(faults)} faults", not faults


def _slowness_at(shape: Shape, copies: int) -> str:
    """How far out of proportion the time for so many copies is, or ""."""
    small, large = shape.text(copies // 10), shape.text(copies)
    tenth = whole = float("inf")
    for _ in range(_TIMINGS):
        tenth = min(tenth, _read(small, shape.file))
        whole = min(whole, _read(large, shape.file, HANG_SECONDS + MOST_GROWTH * tenth))
        if whole <= max(_NOISE_SECONDS, MOST_GROWTH * tenth):
            return ""
    return f"{whole:.2f} s, which is {whole / tenth:.0f} times a tenth"


def _slowness_of(shape: Shape) -> str:
    """How far out of proportion the time for a shape is, or "".

    A reader may take another way from some length on. That is one step in time, which a larger size no longer shows,
    whereas a loop within a loop shows all the more.
    """
    slowness, more = _slowness_at(shape, shape.copies), shape.copies * _LARGER
    is_step = slowness and len(shape.text(more)) <= limits.LINE_CHARACTERS and not _slowness_at(shape, more)
    return "" if is_step else slowness


def _growth() -> Figures:
    """Times each shape against a tenth of it."""
    chosen = [shape for shape in shapes() if os.environ.get("SHAPES", "") in shape.name]
    failures = 0
    for shape in chosen:
        try:
            fault = _slowness_of(shape)
        except (Exception, _Hang) as error:
            fault = _described(error)
        if fault:
            failures += 1
            yield f"{shape.copies:,} × {shape.name}: {fault}", False
    yield f"{len(chosen):,} shapes: {failures} fail, or take over {MOST_GROWTH} times a tenth", not failures


def readers() -> Figures:
    """Every reader ends without a traceback on any input, in time that is in proportion to the input's size."""
    yield from _mutations()
    yield from _growth()
