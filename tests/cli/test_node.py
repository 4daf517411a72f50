"""The npm package's own tests, which `make test` has compiled it for."""

import subprocess

from policies import NO_CANARY, ROOT, user_policy


def test_the_package(stile):
    user_policy(stile, NO_CANARY)
    done = subprocess.run(
        ["node", "--test", ROOT / "node" / "test" / "package.test.js"],
        env={**stile.env, "STILE": str(stile.path)},
        cwd=stile.work,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
