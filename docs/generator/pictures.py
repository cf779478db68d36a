"""Takes the manual's pictures from the reports in FOLDER, where the tutorial has been followed.

python -m docs.generator.pictures FOLDER
"""

import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

PICTURES = {
    "leaderboard": ("first", None, 695),
    "leaks": ("first", "leaks", 510),
    "progress": ("bred", "progress", 470),
}
"""By name: the run, the report's section or None for its top, and the height."""
WIDTH = 1100


def main(folder: Path) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name, (run, section, height) in PICTURES.items():
            page = browser.new_page(viewport={"width": WIDTH, "height": height})
            page.goto((folder / run / "report.html").resolve().as_uri(), wait_until="networkidle")
            if section:
                page.locator(f"section[id^={section}]").first.evaluate("part => part.scrollIntoView()")
                page.wait_for_selector(f"section[id^={section}] :is(svg, table) >> visible=true")
            page.screenshot(path=Path(__file__).parents[1] / "pictures" / f"{name}.png")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
