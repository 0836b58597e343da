"""The names of a deck's cards. They are logged in one language, like any that the GM writes."""

import re

from tablee.games.contract.language import LANGUAGES
from tablee.games.contract.refusal import Refusal

KINDS = ("cards_52", "cards_54", "cards_78", "cards_own")
MOST_CARDS = 300
LONGEST_CARD = 300

_COPIES = re.compile(r"([0-9]{1,4}) ?[x×] +(.+)")
_PIPS = tuple(map(str, range(2, 11)))
_RANKS = (("As", *_PIPS, "Valet", "Dame", "Roi"), ("Ace", *_PIPS, "Jack", "Queen", "King"))
_TAROT_RANKS = (
    ("As", *_PIPS, "Valet", "Cavalier", "Reine", "Roi"),
    ("Ace", *_PIPS, "Page", "Knight", "Queen", "King"),
)
_TAROT_SUITS = (
    ("de coupe", "de denier", "de bâton", "d’épée"),
    ("of Cups", "of Coins", "of Wands", "of Swords"),
)
_JOKERS = (("Joker rouge", "Joker noir"), ("Red Joker", "Black Joker"))
_TRUMPS = (
    ("Le Mat", "The Fool"), ("Le Bateleur", "The Magician"), ("La Papesse", "The High Priestess"),
    ("L’Impératrice", "The Empress"), ("L’Empereur", "The Emperor"), ("Le Pape", "The Hierophant"),
    ("L’Amoureux", "The Lovers"), ("Le Chariot", "The Chariot"), ("La Justice", "Justice"),
    ("L’Hermite", "The Hermit"), ("La Roue de Fortune", "Wheel of Fortune"),
    ("La Force", "Strength"), ("Le Pendu", "The Hanged Man"), ("L’Arcane sans nom", "Death"),
    ("Tempérance", "Temperance"), ("Le Diable", "The Devil"), ("La Maison Dieu", "The Tower"),
    ("L’Étoile", "The Star"), ("La Lune", "The Moon"), ("Le Soleil", "The Sun"),
    ("Le Jugement", "Judgement"), ("Le Monde", "The World"),
)  # fmt: skip
"""In the order of the Tarot de Marseille."""


def usual_cards(kind: str, language: str) -> tuple[str, ...]:
    at = LANGUAGES.index(language)
    if kind == "cards_78":
        trumps = (f"{number}. {names[at]}" for number, names in enumerate(_TRUMPS))
        return (*trumps, *(f"{x} {suit}" for suit in _TAROT_SUITS[at] for x in _TAROT_RANKS[at]))
    cards = tuple(f"{rank} {suit}" for suit in "♠♥♦♣" for rank in _RANKS[at])
    return cards + _JOKERS[at] if kind == "cards_54" else cards


def own_cards(text: str) -> tuple[str, ...]:
    """One card for each line, or as many as a line such as `3x Storm` says."""
    cards: list[str] = []
    for line in filter(None, (" ".join(each.split()) for each in text.splitlines())):
        if len(line) > LONGEST_CARD:
            raise Refusal("long_card", card=line[:30], most=LONGEST_CARD)
        copies = _COPIES.fullmatch(line)
        cards += [copies[2]] * int(copies[1]) if copies else [line]
        if len(cards) > MOST_CARDS:
            raise Refusal("too_many_cards", most=MOST_CARDS)
    if not cards:
        raise Refusal("missing_argument", field="cards")
    return tuple(cards)
