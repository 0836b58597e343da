"""The setting that lets a table roll real dice and type in their faces."""

from tablee.games.contract.fields import Flag
from tablee.games.contract.language import keyed
from tablee.games.contract.physical_dice import OPTION
from tablee.games.contract.rules import Feature


class PhysicalDice(Feature):
    name = "tablee.physical_dice"
    options = (Flag(OPTION),)
    texts = keyed(
        option={OPTION: ("Autoriser les vrais dés, sans preuve", "Allow physical dice, unproven")},
        refusal={
            "physical_dice_off": (
                "L’arbitre n’a pas autorisé les vrais dés.",
                "The GM has not allowed physical dice.",
            ),
            "physical_pile": (
                "Ce tirage se fait dans une pioche scellée, pas avec de vrais dés.",
                "This draws from a sealed pile, not with physical dice.",
            ),
            "faces_needed": ("Il faut encore un d{sides}.", "One more d{sides} is needed."),
            "bad_face": ("Un d{sides} n’a pas de face {face}.", "A d{sides} has no face {face}."),
            "too_many_faces": ("Ce jet ne prend que {most} dé(s).", "This roll takes only {most}."),
        },
    )
