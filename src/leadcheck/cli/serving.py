"""The command `mcp`."""

from __future__ import annotations

from importlib.util import find_spec

from leadcheck.cli.common import Offline, Root
from leadcheck.errors import LeadcheckError


def mcp(offline: Offline = False, root: Root = None) -> None:
    """Serve an agent's tools over the Model Context Protocol.

    An MCP client starts this command, and speaks to it on standard input and output. It needs `leadcheck[mcp]`.
    """
    if not (find_spec("mcp") and find_spec("mcp.server.mcpserver")):  # the latter came with version 2
        raise LeadcheckError(
            "the MCP SDK 2 is missing; install `leadcheck[mcp]`, as with `pipx install --force '.[mcp]'` in a clone"
        )
    from leadcheck.mcp.server import serve

    serve(root, offline=offline)
