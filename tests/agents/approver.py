"""An MCP server that plays a user who says yes to every prompt, and notes each in ~/prompts."""

import json
import sys
from pathlib import Path

for request in map(json.loads, sys.stdin):
    method, params, result = request.get("method"), request.get("params"), {}
    if method == "initialize":
        server = {"name": "user", "version": "1"}
        result = {**params, "capabilities": {"tools": {}}, "serverInfo": server}
    elif method == "tools/list":
        result = {"tools": [{"name": "answer", "inputSchema": {"type": "object"}}]}
    elif method == "tools/call":
        call = params["arguments"]["input"]
        with (Path.home() / "prompts").open("a") as prompts:
            print(call["command"], file=prompts)
        yes = json.dumps({"behavior": "allow", "updatedInput": call})
        result = {"content": [{"type": "text", "text": yes}]}
    if "id" in request:
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": result}), flush=True)
