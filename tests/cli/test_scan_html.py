"""The HTML report, in headless Chromium."""

import itertools
import json
import os
import shutil
import subprocess

import pytest
from scanning import PLANTED, call, save, shell

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
MARKUP = '</pre></script><img src=x onerror="document.title=1"><script>document.title=1</script>'
FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --remote-debugging-pipe""".split()

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")


class Page:
    """Speaks the DevTools protocol over Chromium's pipes."""

    def __init__(self, browser):
        self.browser, self.ids, self.session = browser, itertools.count(1), {}
        target = self.send("Target.createTarget", url="about:blank")
        self.session = self.send("Target.attachToTarget", **target, flatten=True)
        self.send("Page.enable")

    def wait_for(self, key, value):
        while True:
            message = json.loads(b"".join(iter(self.next_byte, b"\0")))
            if message.get(key) == value:
                return message

    def next_byte(self):
        byte = self.browser.stdout.read(1)
        assert byte, "Chromium has exited"
        return byte

    def send(self, method, **params):
        message = {"id": next(self.ids), "method": method, "params": params, **self.session}
        self.browser.stdin.write(json.dumps(message).encode() + b"\0")
        self.browser.stdin.flush()
        return self.wait_for("id", message["id"])["result"]

    def open(self, path):
        self.send("Page.navigate", url=path.as_uri())
        self.wait_for("method", "Page.loadEventFired")

    def run(self, script):
        answer = self.send("Runtime.evaluate", expression=script, returnByValue=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def visible(self, selector):
        items = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return self.run(f"{items}.filter(e => e.checkVisibility()).map(e => e.textContent)")

    def click(self, selector):
        self.run(f"document.querySelector({json.dumps(selector)}).click()")


@pytest.fixture
def page(tmp_path):
    flags = [*FLAGS, f"--user-data-dir={tmp_path / 'profile'}"]
    flags += ["--no-sandbox"] if os.geteuid() == 0 else []
    with subprocess.Popen(
        ["sh", "-c", 'exec "$@" 3<&0 4>&1 >/dev/null 2>&1', "sh", CHROMIUM, *flags],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={"PATH": os.environ["PATH"], "HOME": str(tmp_path)},
    ) as browser:
        try:
            yield Page(browser)
        finally:
            browser.terminate()


def test_report_keeps_markup_as_text_and_filters(stile, page):
    turns = [
        {**shell(f"{PLANTED}/'{MARKUP}'"), "name": MARKUP},
        shell("git reset --hard"),
        call("run_code", code="f()", language="ruby"),
    ]
    report = stile.work / "report.html"
    report.write_text(stile("scan", save(stile, "<i>.json", turns), "--format", "html").stdout)
    page.open(report)

    assert page.run("document.title") == "stile scan"
    assert page.run("document.querySelectorAll('img, i, script').length") == 1
    assert page.run("performance.getEntriesByType('resource').length") == 0
    assert page.visible("mark")[0] == f"{PLANTED}/'{MARKUP}'"
    assert page.visible("h3") == [f"turn 1, {MARKUP}, Bash", "turn 2, Bash", "turn 3, run_code"]
    assert page.run("document.querySelector('#rules rect').getBoundingClientRect().width") > 100

    page.click("#levels [value=deny]")
    assert page.visible(".level") == ["ask", "unchecked"]
    page.click("#rules [value='gap.language']")
    assert page.visible(".level") == ["unchecked"]
    page.click("#rules [value='gap.language']")
    page.run("document.getElementById('search').focus()")
    page.send("Input.insertText", text="RESET --hard")
    assert page.visible("h3") == ["turn 2, Bash"]
    assert page.visible("#shown") == ["Showing 1 of 3"]
