import anyio
import pytest
from mcp import Client

from leadcheck.mcp.calls import Scope
from leadcheck.mcp.server import build_server
from leadcheck.settings import load_settings


class Agent:
    """Calls the tools of a server in this process, through the SDK's client."""

    def __init__(self, root):
        self.root, self.scope = root, None

    def result(self, tool, **arguments):
        async def session():
            async with Client(build_server(self.scope or Scope(load_settings(self.root)))) as client:
                return await client.call_tool(tool, arguments)

        return anyio.run(session)

    def call(self, tool, **arguments):
        """The structured result of a call that must succeed."""
        result = self.result(tool, **arguments)
        assert not result.is_error, result.content
        return result.structured_content

    def error(self, tool, **arguments):
        """The message of a call that must fail."""
        result = self.result(tool, **arguments)
        assert result.is_error, result.content
        return result.content[0].text


@pytest.fixture
def agent(project):
    return Agent(project.root)
