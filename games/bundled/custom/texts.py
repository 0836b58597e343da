"""The words of a game that is played from a definition, in French and English."""

from tablee import games as t

_RESULT = "{character:character} — {name:strong}[ ({told})][ {about}][%s {faces}][ → {total:strong}][ {verdict:verdict}][ · {notes}]"
_RESULTS = (_RESULT % " :", _RESULT % ":")
_GOES_ON = "[{faces:unless} {dice:dice}…]"

TEXTS = t.keyed(
    game={"custom": ("Votre propre jeu", "Your own game")},
    about={"custom": ("Décrivez ses fiches et ses jets, sans programmer.", "Describe its sheets and rolls, with no code.")},
    command={
        "custom.define": ("Changer les règles", "Change the rules"),
        "custom.create": ("Créer un personnage", "Make a character"),
        "custom.add_npc": ("Ajouter un PNJ avec sa fiche", "Add an NPC with a sheet"),
        "custom.adjust": ("Ajuster une valeur", "Adjust a value"),
        "custom.mark": ("Cocher ou décocher", "Tick or untick"),
        "custom.edit": ("Modifier la fiche", "Edit the sheet"),
        "custom.roll": ("Lancer", "Roll"),
        "custom.answer": ("Faire le jet demandé", "Make the roll called for"),
        "custom.call": ("Demander un jet", "Call for a roll"),
        "custom.move": ("Réagir", "Make a move"),
        "custom.enter": ("Entrer dans l’ordre de jeu", "Join the order of play"),
        "custom.end_turn": ("Finir le tour", "End the turn"),
        "custom.stop_turns": ("Arrêter les tours", "Stop taking turns"),
    },
    field={
        "definition": ("Règles", "Rules"),
        "about": ("Pour quoi faire", "What for"),
        "rules": ("Règles", "Rules"),
        "roll": ("Jet", "Roll"),
        "move": ("Réaction", "Move"),
        "secret": ("En secret", "In secret"),
        "dice": ("Dés", "Dice"),
        "characters": ("Qui", "Who"),
        "field": ("Champ", "Field"),
        "by": ("De combien", "By how much"),
        "on": ("Coché", "Ticked"),
    },
    refusal={
        "odds_too_costly": ("Les chances exactes de ce jet demanderaient trop de calcul.", "The exact odds of this roll would take too much work."),
        "odds_secret": ("Les chances de ce jet dépendent d’un secret de l’arbitre.", "The odds of this roll rest on a secret of the GM’s."),
        "custom.mistake": ("{mistake}", "{mistake}"),
        "custom.unchanged": ("Ces règles sont déjà celles de la table.", "The table already plays by these rules."),
        "custom.cannot_pay": ("« {name} » ne permet pas de payer cela.", "“{name}” cannot pay for that."),
        "custom.too_many_dice": ("Cela ferait trop de dés à la fois.", "That would be too many dice at once."),
    },
    event={
        "custom.adopted": ("La table joue à {name:strong}.", "The table plays {name:strong}."),
        "custom.redefined": (
            "Les règles de {name:strong} changent.[ Nouveau : {added}.][ Modifié : {changed}.][ Retiré : {removed}.]",
            "The rules of {name:strong} change.[ New: {added}.][ Changed: {changed}.][ Removed: {removed}.]",
        ),
        "custom.changed": (
            "[{character:character} — ]{name}[ {change:signed}][ : {shown:strong}]",
            "[{character:character} — ]{name}[ {change:signed}][: {shown:strong}]",
        ),
        "custom.asked": (
            "Au tour de {character:character} de lancer {name:strong}[ ({told})][ : {about}]",
            "{character:character} is to roll {name:strong}[ ({told})][: {about}]",
        ),
        "custom.moved": ("[{character:character} — ]{name:strong}[ ({told})][ {add:signed}]",) * 2,
        "custom.rolled": (_RESULTS[0] + _GOES_ON, _RESULTS[1] + _GOES_ON),
        "custom.rolled_on": _RESULTS,
        "custom.resolved": _RESULTS,
        "custom.told": ("{character:character} — [{table} : ]{text}", "{character:character} — [{table}: ]{text}"),
        "custom.order_rolled": ("{name} : {dice:dice}", "{name}: {dice:dice}"),
        "custom.order_rolled_on": ("… {dice:dice}", "… {dice:dice}"),
        "custom.ranked": ("{character:character} entre dans l’ordre de jeu[ : {score:strong}].", "{character:character} joins the order of play[: {score:strong}]."),
        "custom.written": ("", ""),
        "custom.staked": ("", ""),
    },
)  # fmt: skip
