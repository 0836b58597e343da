"""The words of decks, in French and English."""

from tablee.games.contract.language import keyed

_COMMANDS = {
    "add_deck": ("Nouveau paquet de cartes", "New deck of cards"),
    "draw_cards": ("Piocher", "Draw"),
    "turn_cards": ("Retourner", "Turn over"),
    "deal_cards": ("Distribuer", "Deal"),
    "play_card": ("Jouer", "Play"),
    "pass_card": ("Passer une carte", "Pass a card"),
    "shuffle_deck": ("Remélanger la défausse", "Shuffle the discard back"),
    "remove_deck": ("Ranger le paquet", "Put the deck away"),
}

_FIELDS = {
    "add_deck.kind": ("Paquet", "Deck"),
    "cards": ("Cartes, une par ligne", "Cards, one to a line"),
    "card": ("Carte", "Card"),
    "count": ("Nombre", "How many"),
    "deal_cards.to": ("À", "To"),
    "pass_card.to": ("À", "To"),
    "players_draw": ("Les joueurs piochent eux-mêmes", "Players draw for themselves"),
    "hands": ("Reprendre aussi les mains", "Take back the hands too"),
}

_TERMS = {
    "cards_52": ("52 cartes", "52 cards"),
    "cards_54": ("52 et 2 jokers", "52 and 2 jokers"),
    "cards_78": ("Tarot de 78", "Tarot of 78"),
    "cards_own": ("Mes cartes", "My own cards"),
}

_REFUSALS = {
    "deck_empty": ("La pioche est vide.", "No card is left to draw."),
    "too_few_cards": ("Pas assez de cartes : il en reste {left}.", "Too few cards: {left} left."),
    "too_many_cards": ("Un paquet tient {most} cartes au plus.", "A deck holds {most} cards at most."),
    "long_card": ("La carte « {card}… » dépasse {most} caractères.", "The card “{card}…” has more than {most} characters."),
}  # fmt: skip

_CAUTIONS = {"hands_shown": ("Toutes les mains seront montrées.", "Every hand will be shown.")}

_EVENTS = {
    "deck_added": ("Nouveau paquet : {name:strong} ({size}).", "New deck: {name:strong} ({size})."),
    "deck_filled": ("", ""),
    "cards_dealt": ("{name} : {count:signed} en main pour {seat:seat}.", "{name}: {count:signed} in hand for {seat:seat}."),
    "card_passed": ("{name} : {seat:seat} passe une carte à {receiver:seat}.", "{name}: {seat:seat} passes a card to {receiver:seat}."),
    "cards_seen": ("{seat:seat} reçoit {cards:strong}.", "{seat:seat} gets {cards:strong}."),
    "cards_discarded": ("{name} : [{seat:seat} pose ][{seat:unless}{by:seat} retourne ]{cards:strong}.", "{name}: [{seat:seat} lays down ][{seat:unless}{by:seat} turns over ]{cards:strong}."),
    "deck_shuffled": ("{name} : la défausse rejoint la pioche.", "{name}: the discard goes back in."),
    "deck_removed": ("Paquet rangé : {name}.", "Deck put away: {name}."),
}  # fmt: skip

TEXTS = keyed(
    command=_COMMANDS,
    field=_FIELDS,
    term=_TERMS,
    refusal=_REFUSALS,
    caution=_CAUTIONS,
    event=_EVENTS,
)
