"""The words of the free table, in French and English."""

from tablee import games as t

_COMMANDS = {
    "free.make_character": ("Créer un personnage", "Make a character"),
    "free.call_initiative": ("Demander l’initiative", "Call for initiative"),
    "free.roll_initiative": ("Lancer l’initiative", "Roll initiative"),
    "free.roll_for_npcs": ("Lancer l’initiative des PNJ", "Roll initiative for NPCs"),
    "free.give_initiative": ("Noter une initiative", "Enter an initiative"),
    "free.start_turns": ("Commencer le premier tour", "Start the first turn"),
    "free.end_turn": ("Finir le tour", "End the turn"),
    "free.next_turn": ("Tour suivant", "Next turn"),
    "free.leave_initiative": ("Retirer de l’ordre", "Take out of the order"),
    "free.end_initiative": ("Clore l’initiative", "End the initiative"),
}

_FIELDS = {
    "die": ("Dé", "Die"),
    "lowest_first": ("Le plus bas commence", "Lowest goes first"),
    "characters": ("Personnages", "Characters"),
    "bonus": ("Bonus", "Bonus"),
    "score": ("Initiative", "Initiative"),
}

_EVENTS = {
    "free.initiative_called": ("Initiative, au {die}[{lowest_first:if}, du plus bas au plus haut].", "Initiative, on {die}[{lowest_first:if}, lowest first]."),
    "free.initiative_rolled": ("Initiative de {character:character} : {dice:dice}[ {bonus:signed}] = {score:strong}", "Initiative for {character:character}: {dice:dice}[ {bonus:signed}] = {score:strong}"),
    "free.initiative_given": ("{by:seat} note l’initiative de {character:character} : {score:strong}", "{by:seat} enters the initiative of {character:character}: {score:strong}"),
    "free.initiative_ended": ("Fin de l’initiative.", "The initiative ends."),
}  # fmt: skip

TEXTS = {
    "game.free": ("Table libre", "Free table"),
    "about.free": (
        "Des dés, des personnages et une initiative, pour n’importe quel jeu.",
        "Dice, characters and initiative, for any game.",
    ),
    "section.free.initiative": ("Initiative", "Initiative"),
    **t.keyed(command=_COMMANDS, field=_FIELDS, event=_EVENTS),
}
