"""Running one call: in a thread of its own, kept to the root, with progress, and with its errors put into words."""

from __future__ import annotations

import json
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import count

import anyio
from mcp.server.mcpserver import Context
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, TextContent

from leadcheck.errors import LeadcheckError, NoSourceError, cause_of
from leadcheck.ledger.attachments import ATTACHED_FOLDER
from leadcheck.mcp.marking import harmless, marked
from leadcheck.mcp.results import PASSAGE_CHARACTERS, Reply
from leadcheck.settings import Settings
from leadcheck.workspace.cancellation import Cancelled, cancellable
from leadcheck.workspace.confinement import confined_to

SECONDS_BETWEEN_REPORTS = 1.0
_SERVICES_NAMED = 3


@dataclass(frozen=True)
class Scope:
    """What the person who started the server lets every call use."""

    settings: Settings
    offline: bool = False
    has_files: bool = True  # False where no folder is fit to be the root, and an empty one stands in


@dataclass
class Call:
    """One call of a tool, as its thread sees it."""

    scope: Scope
    state: str = "Reading"  # for the next report of progress
    abandoned: threading.Event = field(default_factory=threading.Event)  # set once the client no longer waits

    def advance(self, done: int, total: int, services: Sequence[str]) -> None:
        """Takes the engine's progress."""
        waiting = f"; waiting for {', '.join(services[:_SERVICES_NAMED])}" if services else ""
        self.state = harmless(f"{done} of {total} done{waiting}")

    def require_files(self, instead: str) -> None:
        """Raises ToolError, which ends with what to do `instead`, if the server may read no file."""
        if not self.scope.has_files:
            raise ToolError(
                "This server reads no files, since it was started in the home folder or above it. "
                f"The user can start it with `--root DIR`. {instead}"
            )


async def run(scope: Scope, context: Context, work: Callable[[Call], Reply]) -> CallToolResult:
    """Does a tool's work off the event loop, so that calls go side by side and any of them can be cancelled."""
    call = Call(scope)
    try:
        async with anyio.create_task_group() as reports:
            reports.start_soon(_report_progress, call, context)
            outcome = await anyio.to_thread.run_sync(_outcome_of, work, call, abandon_on_cancel=True)
            reports.cancel_scope.cancel()
    finally:
        call.abandoned.set()
    return outcome


async def _report_progress(call: Call, context: Context) -> None:
    """Reports at a steady beat, which keeps a client from timing out while one service is slow.

    The protocol wants a number that only grows, and a call has rounds of unknown length, so it counts the seconds.
    """
    for beat in count(1):
        await anyio.sleep(SECONDS_BETWEEN_REPORTS)
        await context.report_progress(beat * SECONDS_BETWEEN_REPORTS, message=call.state)


def _outcome_of(work: Callable[[Call], Reply], call: Call) -> CallToolResult:
    """The work's reply or its error, as the protocol has them. An operation's message may quote a source."""
    try:
        with cancellable(call.abandoned), confined_to(call.scope.settings.root, open_folder=ATTACHED_FOLDER):
            data = work(call).model_dump(mode="json", exclude_defaults=True)
    except Cancelled:
        return _error("The call was cancelled.")
    except ToolError as error:
        return _error(str(error))
    except NoSourceError as error:
        return _error("No verdict: a source did not answer. The input may be right; try again later.", str(error))
    except LeadcheckError as error:
        return _error("This can't be done:", str(error))
    except OSError as error:
        return _error("A file can't be used:", f"{error.filename or 'file'}: {cause_of(error)}")
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return CallToolResult(content=[TextContent(type="text", text=text)], structured_content=data)


def _error(message: str, cause: str = "") -> CallToolResult:
    text = f"{message} {marked(cause, PASSAGE_CHARACTERS)}" if cause else message
    return CallToolResult(content=[TextContent(type="text", text=text)], is_error=True)
