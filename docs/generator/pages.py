"""Each generated page, by its file's name."""

from pathlib import Path

from docs.generator import api, bots, commands, config_keys

FOLDER = Path(__file__).resolve().parents[1] / "reference"
NOTICE = "<!-- Generated from the code by `make docs`. Edit the docstrings, not this page. -->"


def pages() -> dict[str, str]:
    parts = {
        "commands.md": commands.page(),
        "config-keys.md": config_keys.page(),
        "api.md": api.api_page(),
        "views.md": api.views_page(),
        "toolkit.md": api.toolkit_page(),
        "built-in.md": bots.page(),
    }
    return {
        name: "\n\n".join([title, NOTICE, *filter(None, blocks)]) + "\n"
        for name, (title, *blocks) in parts.items()
    }
