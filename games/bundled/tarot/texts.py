"""The tarot game's words, in French and English."""

from tablee import games as t

_SUITS = {"cups": ("coupe", "cups"), "coins": ("denier", "coins"), "wands": ("bâton", "wands"), "swords": ("épée", "swords")}  # fmt: skip
_COURTS = {"page": ("Valet", "Page"), "knight": ("Cavalier", "Knight"), "queen": ("Reine", "Queen"), "king": ("Roi", "King")}  # fmt: skip

TEXTS = t.keyed(
    game={"tarot": ("Le tarot", "Tarot")},
    about={"tarot": ("Une carte, un attribut et une compétence contre une difficulté.", "A card, an attribute and a skill against a difficulty.")},
    command={
        "tarot.make_character": ("Créer un personnage", "Make a character"),
        "tarot.set_sheet": ("Écrire la fiche", "Write the sheet"),
        "tarot.ask_group": ("Demander un tirage à tous", "Ask everyone for a draw"),
        "tarot.ask": ("Demander un tirage", "Ask for a draw"),
        "tarot.draw": ("Tirer une carte", "Draw a card"),
        "tarot.attempt": ("Tenter une action", "Attempt something"),
        "tarot.play_court": ("Jouer une lame de cour", "Play a court card"),
        "tarot.lend_court": ("Confier une lame de cour", "Let someone play a court card"),
        "tarot.word_twist": ("Raconter le rebondissement", "Word the twist"),
        "tarot.recall": ("Ramasser et battre toutes les cartes", "Recall and shuffle every card"),
        "tarot.strike_skill": ("Refuser la compétence", "Strike the skill"),
        "tarot.set_outcome": ("Imposer le résultat", "Set the outcome"),
    },
    field={
        "characters": ("Qui", "Who"),
        "attributes": ("Attributs", "Attributes"),
        "skills": ("Compétences", "Skills"),
        "score": ("Niveau", "Score"),
        "attribute": ("Attribut", "Attribute"),
        "skill": ("Compétence", "Skill"),
        "about": ("Ce qui est tenté", "What is attempted"),
        "difficulty": ("Difficulté", "Difficulty"),
        "modifier": ("Modificateur", "Modifier"),
        "secret": ("Garder la difficulté secrète", "Keep the difficulty secret"),
        "outcome": ("Résultat", "Outcome"),
        "card": ("Lame", "Card"),
        "wish": ("Ce que vous espérez", "What you hope for"),
        "borrower": ("À qui (la lame sera visible de tous)", "To whom (everyone will see the card)"),
        "twist": ("Rebondissement", "Twist"),
    },
    option={
        "tarot.difficulty": ("Difficulté habituelle", "Usual difficulty"),
        "tarot.d10": ("Un d10 à la place des cartes", "A d10 in place of the cards"),
        "tarot.open_hands": ("Lames de cour visibles de tous", "Everyone sees the court cards in hand"),
    },
    term={
        "critical_failure": ("Échec critique", "Critical failure"),
        "failure": ("Échec", "Failure"),
        "success": ("Réussite", "Success"),
        "critical_success": ("Réussite critique", "Critical success"),
        "tarot.nothing": ("Sans", "None"),
        "redraw_keep_better": ("Nouvelle carte, la meilleure compte", "Another card, the better counts"),
        "redraw_keep_worse": ("Nouvelle carte, la pire compte", "Another card, the worse counts"),
        "bare_success": ("Réussite de justesse", "A bare success"),
        "bare_failure": ("Échec de justesse", "A near miss"),
        "no_critical": ("Pas de critique", "No critical"),
        "resounding_success": ("Réussite retentissante", "A resounding success"),
        "skill_struck": ("La compétence ne compte pas", "The skill does not count"),
        "ruling": ("L’arbitre tranche", "The GM rules"),
        **_SUITS,
        **_COURTS,
    } | {
        f"{suit}.{court}": (f"{figure} {'d’' if suit == 'swords' else 'de '}{enseigne}", f"{rank} of {name}")
        for suit, (enseigne, name) in _SUITS.items()
        for court, (figure, rank) in _COURTS.items()
    },
    event={
        "tarot.sheet_written": ("{character:character} a sa fiche.", "{character:character}’s sheet is written."),
        "tarot.asked": ("Tirage pour {character:character}[ : {about}] (difficulté [{difficulty}][{secret:if}secrète][, {modifier:signed}]).", "A draw for {character:character}[: {about}] (difficulty [{difficulty}][{secret:if}secret][, {modifier:signed}])."),
        "tarot.difficulty_hidden": ("Difficulté secrète : {difficulty}.", "Secret difficulty: {difficulty}."),
        "tarot.staked": ("[{character:character} s’appuie sur {attribute}][ et {skill}]", "[{character:character} relies on {attribute}][ and {skill}]"),
        "tarot.drawn": ("{character:character} tire {values:dice}[ (cartes en plus : {swing:signed})][ {bonus:signed}] : total {total:strong}[ → {outcome:verdict}]", "{character:character} draws {values:dice}[ (extra cards: {swing:signed})][ {bonus:signed}]: total {total:strong}[ → {outcome:verdict}]"),
        "tarot.changed": ("{why:term}[ — on tire {values:dice}][ : total {total:strong}][ → {outcome:verdict}]", "{why:term}[ — drawn {values:dice}][: total {total:strong}][ → {outcome:verdict}]"),
        "tarot.settled": ("Résultat final pour {character:character} : {outcome:verdict}[ (marge {margin:signed})]", "Final outcome for {character:character}: {outcome:verdict}[ (margin {margin:signed})]"),
        "tarot.card_turned": ("", ""),
        "tarot.shuffled": ("La défausse est battue dans le paquet.", "The discard is shuffled into the deck."),
        "tarot.court_drawn": ("{seat:seat} prend en main une lame de cour.", "A court card goes to {seat:seat}’s hand."),
        "tarot.court_seen": ("{seat:seat} tient : {card:term}.", "{seat:seat} holds the {card:term}."),
        "tarot.court_lent": ("{owner:seat} laisse {borrower:seat} jouer sa lame : {card:term}.", "{owner:seat} lets {borrower:seat} play the {card:term}."),
        "tarot.court_played": ("{seat:seat} joue une lame, {card:term}[ : {wish}]", "{seat:seat} plays the {card:term}[: {wish}]"),
        "tarot.twist_kept": ("", ""),
        "tarot.twist_worded": ("{card:term} — {text}", "{card:term} — {text}"),
        "tarot.hand_discarded": ("{seat:seat} défausse : {cards:term}.", "{seat:seat} discards: {cards:term}."),
    },
)  # fmt: skip
