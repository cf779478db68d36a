# Uses each library through the commands that need it. Run it in an empty folder.
set -euo pipefail

arena tournament --help
arena tournament --game holdem caller tight-aggressive --hands 2000 --set record=5 --out match
arena resume match --hands 2000
arena rerun match
arena leaks match --bot caller
arena report match --format svg
arena evolve ten-dyke --set evolution.hands=20000 --set evolution.race_hands=20000 --out evolved
arena new mine
arena league init club --game holdem
arena league submit club mine.py --name Ash
arena league submit club evolved/champion.yaml --name Bo
arena league run club
arena league export club --out grades.xlsx

python - <<'PYTHON'
import arena
import arena.parallel.cluster
from arena.league.store import League
from arena.league.web import make_app

assert len(arena.open_run("match").leaderboard) == 2
assert make_app(League("club")).routes
arena.vector_env("holdem", 2, ["caller"]).reset()
arena.pettingzoo_env("kuhn").reset()
PYTHON
