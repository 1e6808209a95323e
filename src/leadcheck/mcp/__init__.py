"""The MCP server, which gives an agent tools that are thin over `operations`. Only `leadcheck mcp` loads it."""
