"""Basic strategy, by totals: the best play of each hand from a full shoe, under the table's rules."""

from arena import BlackjackView, compiled

ACE = 11


@compiled
def surrenders(view: BlackjackView) -> bool:
    total, up, single = view.total, view.up, view.decks < 2
    if view.soft or up < 9:
        return False
    if view.pair == 8 and view.can_split and (view.peek or up == 9):
        return (
            up == ACE and view.hit_soft_17 and not single and (view.decks > 2 or not view.double_after_split)
        )
    if up == ACE:
        return total == 16 or (view.hit_soft_17 and (total in (15, 17) or (single and view.pair == 7)))
    if up == 10:
        return total == 16 or (view.pair == 7 if single else total == 15)
    return total == 16 and view.decks > 3


@compiled
def splits(view: BlackjackView) -> bool:
    pair, up, may_double = view.pair, view.up, view.double_after_split
    single, few_decks = view.decks < 2, view.decks < 3
    if pair == ACE:
        return view.peek or up < ACE
    if pair == 9:
        return up not in (7, 10, ACE) or (
            up == ACE and single and view.hit_soft_17 and may_double and view.peek
        )
    if pair == 8:
        return view.peek or up < 10
    if pair == 7:
        return up <= 7 or (up == 8 and few_decks and may_double)
    if pair == 6:
        return (
            3 <= up <= 6 or (up == 2 and (few_decks or may_double)) or (up == 7 and few_decks and may_double)
        )
    if pair == 4:
        return may_double and (4 if single else 5) <= up <= 6
    if pair == 3:
        return 4 <= up <= 7 or (may_double and up <= (8 if single else 7))
    return pair == 2 and (2 if may_double else 3 if single else 4) <= up <= 7


@compiled
def doubles(view: BlackjackView) -> bool:
    total, up, single, few_decks = view.total, view.up, view.decks < 2, view.decks < 3
    if view.soft:
        return _weakest_for_soft_double(view) <= up <= 6
    if total == 11:
        return up < 10 or (view.peek and (up == 10 or few_decks or view.hit_soft_17))
    if total == 10:
        return up < 10
    if total == 9:
        return (2 if few_decks else 3) <= up <= 6
    return total == 8 and single and 5 <= up <= 6


@compiled
def _weakest_for_soft_double(view: BlackjackView) -> int:
    """The lowest up-card to double against; 7 for none."""
    total, single = view.total, view.decks < 2
    if total <= 14:
        return 4 if single or (total == 14 and view.decks < 3 and view.hit_soft_17) else 5
    if total <= 16:
        return 4
    if total == 17:
        return 2 if single else 3
    if total == 18:
        return 2 if view.hit_soft_17 and not single else 3
    return 6 if total == 19 and (single or view.hit_soft_17) else 7


@compiled
def stands(view: BlackjackView) -> bool:
    total, up, single = view.total, view.up, view.decks < 2
    if view.soft:
        return total >= (18 if up <= 8 or (up == ACE and single and not view.hit_soft_17) else 19)
    if up >= 7:
        return total >= 17 or (single and view.pair == 7 and up == 10)
    return total >= (12 if up >= 4 else 13)
