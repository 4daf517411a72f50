"""The command line is read by the pages of assets/help."""

import re

from conftest import ROOT


def test_every_option_that_the_code_reads_is_on_a_page():
    pages = "".join(path.read_text() for path in (ROOT / "assets" / "help").iterdir())
    code = "".join(path.read_text() for path in (ROOT / "src" / "cli").rglob("*.c"))
    offered = set(re.findall(r"^  (?:-\w,|   ) --([\w-]+)", pages, re.M))
    read = set(re.findall(r'_(?<!run_)(?:options?|flag|count)\(&?args, "([\w-]+)"', code))
    assert read == offered - {"help"}


def test_two_words_in_one_argument_are_no_command(stile):
    """The rules that keep an agent from `hook uninstall` would not know it."""
    done = stile("hook uninstall", "claude")
    assert done.returncode == 2 and "unknown command" in done.stderr


def test_help_is_the_same_however_it_is_asked_for(stile):
    pages = {stile(*words.split()).stdout for words in ("help log show", "log show -h")}
    assert len(pages) == 1 and "--since TIME" in min(pages) and "\n@" not in min(pages)


def test_a_misspelt_subcommand_of_hook_gets_a_suggestion(stile):
    assert "did you mean 'install'" in stile("hook", "instal", "claude").stderr
