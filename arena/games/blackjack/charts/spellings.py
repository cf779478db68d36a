"""The ways in which decision tables spell their up-cards, hands and plays."""

import re
import unicodedata

from arena.games.blackjack.naming import ACE_VALUE, read_value

NO_SPLIT, SPLIT_WITH_DAS = "N", "Y/N"
"""A pair's plays in a table that says only whether to split."""

_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_CARD_WORDS = {word: str(value) for value, word in enumerate(_NUMBERS, 2)} | {
    **{"ace": "a", "deuce": "2"},
    **dict.fromkeys(["jack", "queen", "king", "face"], "10"),
}
_CARD_WORD = re.compile(rf"\b({'|'.join(_CARD_WORDS)})(?=(?:e?s)?\b)(?:e(?=s))?")
_CARD = r"(10|[2-9atjqk])"
_AND = r" ?(?:[,;/+&x -]|and)? ?"
_KINDS = {"hard": "hard", "h": "hard", "soft": "soft", "s": "soft", "pair": "pair", "p": "pair"}
_LOWEST, _HIGHEST = 2, 21

_PLAY_WORDS = {
    "H": "h hit ht draw",
    "S": "s stand stay stick st std",
    "D": "d double doubledown dd db dbl",
    "P": "p split sp spl y yes",
    "R": "r surrender sr su sur surr",
}
_PLAYS = {word: play for play, words in _PLAY_WORDS.items() for word in words.split()}
_TWO_WAY = ("Dh", "Ds", "Ph", "Ps", "Pd", "Rh", "Rs", "Rp")
_CODES = {
    **{word: {"D": "Dh", "R": "Rh"}.get(play, play) for word, play in _PLAYS.items()},
    **{code.lower(): code for code in _TWO_WAY},
    **{"dbh": "Dh", "dbs": "Ds", "uh": "Rh", "us": "Rs", "usp": "Rp", "rsp": "Rp", "-": "-"},
    **{"n": NO_SPLIT, "no": NO_SPLIT, "yn": SPLIT_WITH_DAS, "yesno": SPLIT_WITH_DAS},
}
_DAS = re.compile(r"\bdas\b|\bdoubl\w+ (?:down )?after (?:a )?split\w*")
_FILLERS = {"if", "when", "is", "allowed", "possible", "offered", "not", "or", "else", "otherwise"}
_FILLERS |= {"then", "with", "only", "down"}


def _plain(text: str) -> str:
    """In lower case, without decoration, and with cards in figures."""
    text = re.sub(r"[\u2010-\u2015\u2212]", "-", unicodedata.normalize("NFKC", text[:200]).lower())
    text = re.sub(r"[*'\u2019\"]|\.0+\b", "", text).replace("\u2264", "<=").replace("\u2265", ">=")
    return _CARD_WORD.sub(lambda word: _CARD_WORDS[word[1]], " ".join(re.sub(r"[][()_:]", " ", text).split()))


def up_card_named(heading: str) -> int | None:
    """The value in a heading such as '7', 'Ace', 'vs 10' or '10/J/Q/K'."""
    cards = re.sub(r"^(?:(?:dealers?|up|card|vs?\.?|d) ?)+", "", _plain(heading))
    values = {read_value(card) for card in re.split(r" ?(?:[/,-]|or) ?| ", cards)}
    return values.pop() if len(values) == 1 else None


def play_named(text: str) -> str | None:
    """The code for a play such as 'stay', 'D/S' or 'double if allowed, otherwise hit'."""
    plain = _plain(text)
    needs_das = _DAS.search(plain)
    words = [word for word in re.findall(r"[^\s/\\,;.?>|-]+", _DAS.sub("", plain)) if word not in _FILLERS]
    plays = [_PLAYS.get(word, "?") for word in words]
    if len(plays) == 2 and "?" not in plays:
        if "/" in plain and plays[0] in "HS":  # hitting and standing are always allowed, so they come second
            plays.reverse()
        if plays[0] == "P" and not needs_das and {"allowed", "possible"} & {*re.findall(r"\w+", plain)}:
            return "P"
        code = plays[0] + plays[1].lower()
        return code if code in _TWO_WAY else None
    if needs_das:
        return SPLIT_WITH_DAS if plays == ["P"] else None
    return None if "not" in plain.split() else _CODES.get("".join(words) or plain.rstrip("?"))


def hands_named(label: str, section: str) -> tuple[str, range] | None:
    """The kind, and the totals or paired cards, in a label such as 'soft 18', 'A,7', '8-8' or '17+'.

    A bare number is taken for a hand of the section's kind.
    """
    text, kind = _plain(label), None
    if named := re.fullmatch(
        r"(?P<kind>hard|soft|pair|[hsp])s?(?: of| totals?)?[ -]?(?P<hands>.+)", text
    ) or (re.fullmatch(r"(?P<hands>.+?) ?(?P<kind>hard|soft|pair|(?<=\d)h|(?<=\d\d)(?<!10)s)", text)):
        text, kind = named["hands"], _KINDS[named["kind"]]
    if kind == "hard":  # a range of one total, and no pair
        text = re.sub(r"^(\d+) ?- ?\1$", r"\1", text)
    found = _span(text, kind or section)
    return found if found and kind in (None, found[0]) else None


def _span(text: str, kind: str) -> tuple[str, range] | None:
    if hand := _hand(text, kind):
        return hand[0], range(hand[1], hand[1] + 1)
    for dash in re.finditer(r" ?(?:-|to|through) ?|, ?| ?/ ?", text):
        ends = _hand(text[: dash.start()], kind), _hand(text[dash.end() :], kind)
        if ends[0] and ends[1] and ends[0][0] == ends[1][0]:
            low, high = sorted((ends[0][1], ends[1][1]))
            if dash[0].strip() not in ",/" or (high == low + 1 and ends[0][0] != "hard"):
                return ends[0][0], range(low, high + 1)
    for pattern, step, upwards in (
        (r"(.+?) ?(?:\+|(?:or|and|&) (?:more|higher|above|over|up))|>= ?(.+)", 0, True),
        (r"(.+?) ?(?:-|(?:or|and|&) (?:less|lower|below|under))|(?:<=|up to) ?(.+)", 0, False),
        (r"(?:>|over|above) ?(.+)", 1, True),
        (r"(?:<|under|below) ?(.+)", -1, False),
    ):
        if (match := re.fullmatch(pattern, text)) and (hand := _hand(match[match.lastindex or 0], kind)):
            end = hand[1] + step
            return hand[0], range(end, _HIGHEST + 1) if upwards else range(_LOWEST, end + 1)
    return None


def _hand(text: str, kind: str) -> tuple[str, int] | None:
    cards = re.fullmatch(rf"{_CARD}{_AND}{_CARD}", text) or re.fullmatch(rf"(11){_AND}(11)", text)
    if cards := cards or re.fullmatch(r"(1) ?[,-] ?(1)", text):
        low, high = sorted(read_value(card) or 0 for card in cards.groups())
        if low == high:
            return "pair", low
        if high == ACE_VALUE:
            return "soft", low + high
    if kind == "pair" or re.fullmatch(rf"{_CARD}s", text):
        card = read_value(text.removesuffix("s"))
        return ("pair", card) if card else None
    if re.fullmatch(r"\d\d?", text) and (_LOWEST if kind == "hard" else 12) <= int(text) <= _HIGHEST:
        return kind, int(text)
    return None
