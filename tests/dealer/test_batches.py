"""What a batch holds for each request."""

import pytest
from support import every_table

from arena import Bot
from arena.dealer.request_router import RequestRouter
from arena.games.table import MAX_SEATS


class Wanderer(Bot):
    def act(self, view):
        actions = view.legal_actions
        return actions[int(self.random() * len(actions))]

    def hand_over(self, result):
        pass


@pytest.mark.slow
@every_table
def test_a_request_has_the_bytes_of_its_view_though_some_are_not_copied(game, settings, play, monkeypatch):
    compared, answer = [], RequestRouter.answer

    def compare_and_answer(router, driver, requests):
        for _, seat, start, end in requests.tolist():
            whole = router._tables[seat // MAX_SEATS]["spot"].tobytes()
            compared.append(router._views[start:end] == whole[: end - start])
        return answer(router, driver, requests)

    monkeypatch.setattr(RequestRouter, "answer", compare_and_answer)
    sections = {key: value for key, value in settings.items() if key != "seats"}
    play([{"bot": Wanderer, "count": 2}], 700, game, tables={"seats": settings["seats"]}, **sections)
    assert len(compared) > 100 and all(compared)
