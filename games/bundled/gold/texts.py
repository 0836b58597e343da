"""The gold game's words, in French and English."""

from tablee.games import keyed

from .characters import GOLD

_COMMANDS = {
    "gold.make_character": ("Créer un personnage", "Make a character"),
    "gold.make_npc": ("Créer un PNJ et sa fiche", "Make an NPC with a sheet"),
    "gold.set_sheet": ("Corriger la fiche", "Correct the sheet"),
    "gold.ask": ("Demander un jet", "Ask for a roll"),
    "gold.oppose": ("Opposer deux personnages", "Oppose two characters"),
    "gold.challenge": ("S’opposer à quelqu’un", "Oppose someone"),
    "gold.attempt": ("Tenter une action", "Attempt an action"),
    "gold.declare": ("Déclarer ses motivations", "Declare motivations"),
    "gold.roll": ("Lancer les dés", "Roll the dice"),
    "gold.sacrifice": ("Sacrifier pour s’en sortir", "Sacrifice to escape"),
    "gold.confirm_harm": ("Confirmer le sort", "Confirm the harm"),
    "gold.spare": ("Épargner", "Spare"),
    "gold.word_dangers": ("Fixer les dangers de la scène", "Word the scene’s dangers"),
    "gold.usual_dangers": ("Revenir aux dangers habituels", "Back to the usual dangers"),
    "gold.inflict": ("Infliger sans jet", "Harm without a roll"),
    "gold.heal": ("Guérir ou tirer d’affaire", "Heal or relieve"),
    "gold.erase": ("Effacer une mort ou une perte", "Erase a death or a loss"),
    "gold.strike_motivation": ("Refuser une motivation", "Strike a motivation"),
    "gold.set_difficulty": ("Changer la difficulté", "Change the difficulty"),
    "gold.set_margin": ("Imposer la marge", "Set the margin"),
}

_CHARACTERISTICS = {
    "fighting": ("Lutte", "Fighting"),
    "physique": ("Physique", "Physique"),
    "charisma": ("Charisme", "Charisma"),
    "mind": ("Esprit", "Mind"),
    "wits": ("Astuce", "Wits"),
}

_FIELDS = _CHARACTERISTICS | {
    "strengths": ("Trois points forts (2 dés au lieu de 1)", "Three strengths (2 dice instead of 1)"),
    "second_motivation": ("Deuxième motivation, après l’or", "Second motivation, after gold"),
    "third_motivation": ("Troisième motivation", "Third motivation"),
    "motivations": ("Motivations", "Motivations"),
    "motivation": ("Motivation", "Motivation"),
    "characteristic": ("Caractéristique", "Characteristic"),
    "difficulty": ("Difficulté (2 facile, 6 désespéré)", "Difficulty (2 easy, 6 desperate)"),
    "about": ("Ce qui est tenté", "What is attempted"),
    "opponent": ("Adversaire", "Opponent"),
    "opposing": ("Celle de l’adversaire, si elle diffère", "The opponent’s, if it differs"),
    "sides": ("Les deux camps", "The two sides"),
    "gold.oppose.opposing": ("Celle du camp coché en second, si elle diffère", "That of the side ticked second, if it differs"),
    "wording": ("Version des dangers", "Version of the dangers"),
    "dangers": ("En cas d’échec avec une, deux, puis trois motivations", "On a failure with one, two, then three motivations"),
    "harm": ("Sort", "Harm"),
    "words": ("Précision", "Details"),
    "loss": ("Ce qui est perdu", "What is lost"),
    "marks": ("Blessures et pertes", "Harms and losses"),
    "kind": ("Sorte", "Kind"),
    "mark": ("Ligne de la fiche", "Line of the sheet"),
    "margin": ("Marge", "Margin"),
} | dict.fromkeys(
    ("gold.roll.motivations", "gold.declare.motivations", "gold.attempt.motivations"),
    ("Motivations : un dé de plus chacune", "Motivations: one more die each"),
)  # fmt: skip

_TERMS = _CHARACTERISTICS | {
    GOLD: ("l’or", "gold"),
    "success": ("Réussite", "Success"),
    "tie": ("Égalité", "Tie"),
    "failure": ("Échec", "Failure"),
    "setback": ("Revers", "Setback"),
    "wound": ("Blessure grave", "Grave wound"),
    "death": ("Mort", "Death"),
    "loss": ("Perte", "Loss"),
    "ruling": ("marge imposée", "margin set by the GM"),
    "bare_success": ("réussite de justesse", "bare success"),
    "bare_failure": ("échec de justesse", "bare failure"),
    "no_critical": ("marge de 1 au plus", "margin of 1 at most"),
    "resounding_success": ("réussite retentissante", "resounding success"),
    "critical_failure": ("échec critique", "critical failure"),
}

_HINTS = {
    "fighting": ("Se battre, quelle que soit l’arme.", "Fights, whatever the weapon."),
    "physique": ("Courir, grimper, se faufiler.", "Running, climbing, sneaking."),
    "charisma": ("Convaincre, charmer, en imposer.", "Persuading, charming, overawing."),
    "mind": ("Raisonner ; sciences et machines.", "Reasoning; science and machines."),
    "wits": ("Avoir du flair et l’esprit vif.", "Hunches and quick thinking."),
}

_REFUSALS = {
    "roll_under_way": ("Ce personnage a déjà un jet en cours.", "This character already has a roll under way."),
    "in_peril": ("Le sort de ce personnage doit d’abord être réglé.", "This character’s fate must be decided first."),
    "two_motivations": ("Le personnage d’une joueuse a deux motivations en plus de l’or.", "A player’s character has two motivations besides gold."),
    "no_opponent": ("Aucun adversaire n’est disponible.", "No opponent is available."),
}  # fmt: skip

_EVENTS = {
    "gold.sheet_written": ("{character:character} a sa fiche à jour.[ Motivations : {motivations:term}.]", "{character:character}’s sheet is written.[ Motivations: {motivations:term}.]"),
    "gold.dangers_worded": ("L’arbitre fixe les dangers de la scène[{usual:if} : ce sont les dangers habituels].", "The GM words the scene’s dangers[{usual:if}: they are the usual ones]."),
    "gold.asked": ("Jet pour {character:character} : {characteristic:term}, difficulté {difficulty}[ — {about}]", "A roll for {character:character}: {characteristic:term}, difficulty {difficulty}[ — {about}]"),
    "gold.opposed": ("{character:character} ({characteristic:term}) s’oppose à {opponent:character} ({opposing:term})[ — {about}]", "{character:character} ({characteristic:term}) opposes {opponent:character} ({opposing:term})[ — {about}]"),
    "gold.staked": ("[{character:character} invoque {motivations:term} et accepte le danger : {harm:term}][ ({words})]", "[{character:character} invokes {motivations:term} and accepts the danger: {harm:term}][ ({words})]"),
    "gold.rolled": ("{character:character} lance {dice:dice} contre {difficulty} → {outcome:verdict}[ ({margin:signed})]", "{character:character} rolls {dice:dice} against {difficulty} → {outcome:verdict}[ ({margin:signed})]"),
    "gold.side_rolled": ("{character:character} lance {dice:dice}", "{character:character} rolls {dice:dice}"),
    "gold.judged": ("Pour {character:character} → {outcome:verdict}[ ({margin:signed})]", "For {character:character} → {outcome:verdict}[ ({margin:signed})]"),
    "gold.motivation_struck": ("L’arbitre refuse à {character:character} la motivation « {motivation:term} », et son dé.[ Il reste {kept:dice}]", "The GM strikes {character:character}’s motivation “{motivation:term}”, and its die.[ That leaves {kept:dice}]"),
    "gold.rerolled": ("{character:character} relance {dice:dice} et garde {kept:dice}", "{character:character} rolls again {dice:dice} and keeps {kept:dice}"),
    "gold.shifted": ("Pour {character:character} : {effect:term}[ ({margin})].", "{character:character}’s roll: {effect:term}[ ({margin})]."),
    "gold.difficulty_set": ("Pour {character:character}, la difficulté passe à {difficulty}.", "The difficulty of {character:character}’s roll becomes {difficulty}."),
    "gold.sacrifice_offered": ("{character:character} consent à un sacrifice.", "{character:character} agrees to a sacrifice."),
    "gold.settled": ("[{character:character} est en danger : {harm:term}][ ({words})]", "[{character:character} is in danger: {harm:term}][ ({words})]"),
    "gold.sacrificed": ("{character:character} s’en sort, et le paie ({motivation:term}) : {loss}", "{character:character} escapes, at a price ({motivation:term}): {loss}"),
    "gold.spared": ("{character:character} s’en sort indemne.", "{character:character} comes through unharmed."),
    "gold.harmed": ("{character:character} subit son sort : {harm:verdict}[ — {words}]", "{character:character}’s fate: {harm:verdict}[ — {words}]"),
    "gold.mark_carried": ("{character:character} porte déjà sur sa fiche : {kind:term}[ ({words})].", "Already on {character:character}’s sheet: {kind:term}[ ({words})]."),
    "gold.mark_erased": ("{character:character} n’a plus sur sa fiche : {kind:term}[ ({words})].", "Erased from {character:character}’s sheet: {kind:term}[ ({words})]."),
}  # fmt: skip

TEXTS = keyed(
    game={"gold": ("Pour l’or", "For gold")},
    about={"gold": ("Une poignée de d6, et des motivations qui paient des dés en danger.", "A handful of d6, and motivations that buy dice with danger.")},
    option={"gold.break_ties": ("Les dés suivants départagent une opposition", "Next-highest dice break a tied opposition")},
    command=_COMMANDS,
    field=_FIELDS,
    term=_TERMS,
    hint=_HINTS,
    refusal=_REFUSALS,
    event=_EVENTS,
)  # fmt: skip
