from arena import CheminView, Setting, compiled

from ._strategy import DRAWS_ON_FIVE, Strategy


class Table(Strategy):
    """Banks by a table, such as `arena learn chemin-de-fer` writes. By default it draws on 0 to 5."""

    draws_on_five = Setting(DRAWS_ON_FIVE)
    # A row for each total from 0 to 7, and a column for each third card from 0 to 9, and for none. 1 draws.
    draws = Setting([[int(total <= 5)] * 11 for total in range(8)])

    @compiled
    def banker_draws(self, view: CheminView) -> bool:
        return bool(self.draws[view.total][view.face_up_value])
