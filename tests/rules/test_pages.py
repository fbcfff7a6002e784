"""The rule pages say what the presets hold."""

import re
import tomllib

import pytest

import mjstats as mj
from scripts.write_pattern_tables import FOLDER, PAGES, current_page


@pytest.mark.parametrize("name", PAGES)
def test_the_pattern_table_is_current(name):
    assert (FOLDER / name).read_text("utf-8") == current_page(name), (
        "run python -m scripts.write_pattern_tables"
    )


@pytest.mark.parametrize("name", PAGES)
def test_every_option_is_listed_with_its_default(name):
    section = (FOLDER / name).read_text("utf-8").partition("## Options")[2]
    listed = [
        f"{option} = {default}" for option, default in re.findall(r"\n\| `(\w+)` \| `(.*?)` \|", section)
    ]
    settings = tomllib.loads(mj.load_rules(PAGES[name].preset).to_toml())
    assert tomllib.loads("\n".join(listed)) | {"preset": PAGES[name].preset, "patterns": {}} == settings


def test_the_riichi_page_shows_its_rule_file_as_it_is():
    page = (FOLDER / "riichi.md").read_text("utf-8")
    [(path, text)] = re.findall(r"\((\S+\.toml)\)[^\n]*\n\n```toml\n(.*?)```", page, re.DOTALL)
    assert (FOLDER / path).read_text("utf-8") == text
