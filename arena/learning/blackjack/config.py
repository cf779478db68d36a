"""The config of `arena learn blackjack`."""

from typing import Annotated, Any

from pydantic import Field, model_validator

from arena.config.document import Document
from arena.config.section import Count, Section, one_of
from arena.games.blackjack.settings import BlackjackRules, BlackjackSettings
from arena.learning.learners import seeded_config
from arena.runs.config import PlayConfig

LEAST_ROUNDS = 1000


class Learning(Section):
    """The `learning` section."""

    hands: Annotated[Count, Field(ge=LEAST_ROUNDS)] = 40_000_000
    """Rounds from which each table is learned."""
    variants: dict[str, BlackjackRules] = Field({})
    """Named changes to the rules, as in `{no 5s: {shoe: {5: 0}}}`. A table is learned for each, and their
    edges are compared."""


class LearnConfig(BlackjackSettings):
    game: Annotated[str, one_of("blackjack")] = "blackjack"
    seed: Any = PlayConfig.model_fields["seed"]
    learning: Learning = Field(default_factory=Learning)

    @model_validator(mode="before")
    @classmethod
    def _complete_variants(cls, data: Any) -> Any:
        rules, learning = data.get("rules") or {}, data.get("learning")
        variants = learning.get("variants") if isinstance(learning, dict) else None
        if not (isinstance(variants, dict) and isinstance(rules, dict)):
            return data
        whole = {
            str(name): rules | (changes or {}) if isinstance(changes, dict | None) else changes
            for name, changes in variants.items()
        }
        return data | {"learning": learning | {"variants": whole}}


def read_config(document: Document) -> LearnConfig:
    """Any blackjack config will do: what it says of pools and tournaments is passed over."""
    for key in *PlayConfig.model_fields, "tournament", "evolution", "study", "league":
        if key not in LearnConfig.model_fields:
            document.data.pop(key, None)
    return seeded_config(document, LearnConfig)
