"""A build without the sandbox says so. `make test-check-only` runs these."""

import json
import os

import pytest

pytestmark = pytest.mark.skipif("STILE_CHECK_ONLY" not in os.environ, reason="needs that build")


@pytest.mark.parametrize(
    "command", [("run", "-c", "touch canary"), ("session",), ("doctor",), ("drill",)]
)
def test_what_needs_the_sandbox_is_refused(stile, command):
    done = stile(*command)
    assert done.returncode == (125 if command[0] in ("run", "session") else 2)
    assert "needs Linux" in done.stderr
    assert not (stile.work / "canary").exists()


def test_mcp_offers_only_check_code(stile):
    done = stile("mcp", stdin='{"jsonrpc":"2.0","id":1,"method":"tools/list"}\n')
    assert [tool["name"] for tool in json.loads(done.stdout)["result"]["tools"]] == ["check_code"]
