"""Luck's words, in French and English. No key is one that a host game is likely to have."""

from tablee.games import keyed

_COMMANDS = {
    "luck.set_levels": ("Chance et malchance", "Luck and bad luck"),
    "luck.fill": ("Préparer la réserve de jetons", "Fill the bag of tokens"),
    "luck.deal": ("Distribuer les jetons", "Deal the tokens"),
    "luck.take": ("Profiter de sa chance", "Take your luck"),
    "luck.end_deal": ("Finir la distribution", "Finish the deal"),
    "luck.buy": ("Acheter un jeton", "Buy a token"),
    "luck.play": ("Jouer un jeton", "Play a token"),
    "luck.ask": ("Demander un jeton", "Ask for a token"),
    "luck.grant": ("Accorder un jeton", "Grant a token"),
    "luck.decline": ("Refuser le jeton", "Decline the token"),
    "luck.give_draw": ("Faire piocher un jeton", "Have someone draw a token"),
    "luck.share": ("Offrir une pioche", "Grant someone a draw"),
    "luck.collect": ("Piocher le jeton gagné", "Draw the token you earned"),
    "luck.carry_over": ("Reporter les jetons", "Carry the tokens over"),
    "luck.learn": ("Placer ses XP", "Place XP"),
    "luck.give_token": ("Donner un jeton hors réserve", "Give a token from outside the bag"),
    "luck.remove_token": ("Retirer un jeton au hasard", "Take a token away at random"),
    "luck.recall": ("Ramasser tous les jetons", "Recall every token"),
    "luck.set_xp": ("Fixer les XP", "Set XP"),
}

_FIELDS = {
    "colour": ("Couleur", "Colour"),
    "lucky": ("Niveaux de chance", "Levels of luck"),
    "unlucky": ("Niveaux de malchance", "Levels of bad luck"),
    "draws": ("Jetons à piocher (chaque niveau restant donne 3 points d’achat)", "Tokens to draw (each level left gives 3 points to spend)"),
    "drawn_levels": ("Malchance : qui pioche pour vous (une case vide donne 3 points d’achat)", "Bad luck: who draws for you (an empty box gives 3 points to spend)"),
    "feat": ("Pour quel haut fait", "For what feat"),
    "recipient": ("Pour qui", "For whom"),
    "carry": ("À la fin de la soirée", "When the evening ends"),
    "trained": ("Dans quoi", "In what"),
    "xp": ("XP", "XP"),
    "luck.remove_token.seat": ("Chez qui", "From whom"),
}  # fmt: skip

_OPTIONS = {
    "luck.open_hands": ("Jetons visibles de tous", "Everyone sees the tokens in hand"),
    "luck.green": ("Jetons verts dans la réserve", "Green tokens in the bag"),
    "luck.red": ("Jetons rouges dans la réserve", "Red tokens in the bag"),
    "luck.white": ("Jetons blancs dans la réserve", "White tokens in the bag"),
    "luck.black": ("Jetons noirs dans la réserve", "Black tokens in the bag"),
    "luck.blue": ("Jetons bleus dans la réserve", "Blue tokens in the bag"),
}

_TERMS = {
    "green": ("vert", "green"),
    "red": ("rouge", "red"),
    "white": ("blanc", "white"),
    "black": ("noir", "black"),
    "blue": ("bleu", "blue"),
    "not_carried": ("les jetons sont défaussés", "tokens are discarded"),
    "carried_by_gm": ("chacun garde ses jetons", "everyone keeps their tokens"),
    "scene_held_over": ("la scène est remise, les jetons aussi", "the scene is held over, and the tokens with it"),
}  # fmt: skip

_REFUSALS = {
    "tokens_banned": ("Le jeton noir de l’arbitre bloque ceux de la table.", "The GM’s black token is barring the players’ tokens."),
    "locked_by_blue": ("Un jeton bleu a déjà décidé de ce jet.", "A blue token has already decided this roll."),
    "not_in_same_scene": ("Votre personnage n’est pas dans cette scène.", "Your character is not in that scene."),
}  # fmt: skip

_EVENTS = {
    "luck.filled": ("La réserve de jetons est prête.", "The bag of tokens is ready."),
    "luck.refilled": ("La réserve est vide : la défausse y retourne.", "The bag is empty: the discard goes back in."),
    "luck.drew": ("Jetons piochés pour {seat:seat} : {count}[, car {unlucky:seat} joue de malchance].", "Tokens drawn for {seat:seat}: {count}[, by {unlucky:seat}’s bad luck]."),
    "luck.added": ("Un jeton de plus pour {seat:seat}[{bought:if} (acheté)].", "One more token for {seat:seat}[{bought:if} (bought)]."),
    "luck.received": ("{seat:seat} a reçu[{shown:if}, et montre] : {colours:term}.", "{seat:seat} received[{shown:if}, and shows]: {colours:term}."),
    "luck.discarded": ("{seat:seat} défausse[{dice:if} au hasard] : {colours:term}.", "{seat:seat} discards[{dice:if} at random]: {colours:term}."),
    "luck.played": ("{seat:seat} joue un jeton {colour:term}[ sur {character:character}].", "{seat:seat} plays a {colour:term} token[ on {character:character}]."),
    "luck.held": ("Le jeton agira quand {character:character} aura lancé les dés.", "The token waits for {character:character}’s roll."),
    "luck.released": ("", ""),
    "luck.locked": ("Aucun autre jeton ne peut toucher ce jet.", "No other token can touch this roll."),
    "luck.banned": ("Seul l’arbitre peut encore jouer des jetons[{round:if} pendant ce tour de table].", "Only the GM can play tokens[{round:if} for the rest of this round]."),
    "luck.ban_lifted": ("Tout le monde peut de nouveau jouer ses jetons.", "Everyone can play tokens again."),
    "luck.levels_set": ("{character:character} : chance {lucky}, malchance {unlucky}.", "{character:character}: luck {lucky}, bad luck {unlucky}."),
    "luck.deal_begun": ("Distribution des jetons à {seats:seat}.", "Tokens are dealt to {seats:seat}."),
    "luck.taken": ("[{points:if}{seat:seat} a {points} points pour acheter des jetons.]", "[{points:if}{seat:seat} has {points} points to buy tokens with.]"),
    "luck.deal_ended": ("", ""),
    "luck.asked": ("{seat:seat} demande un jeton : {feat}", "{seat:seat} asks for a token: {feat}"),
    "luck.answered": ("Un jeton pour {seat:seat} ? L’arbitre dit {granted:term}.", "A token for {seat:seat}? The GM says {granted:term}."),
    "luck.favour_earned": ("{seat:seat} peut offrir une pioche[{lent:if}, et en gagne une].", "{seat:seat} can grant someone a draw[{lent:if}, and earns one too]."),
    "luck.favour_used": ("[{seat:seat} offre une pioche à {recipient:seat}.]", "[{seat:seat} grants {recipient:seat} a draw.]"),
    "luck.carry_set": ("À la fin de la soirée, {carry:term}.", "When the evening ends, {carry:term}."),
    "luck.wound_up": ("[{kept:if}Les jetons restent en main pour la prochaine fois.]", "[{kept:if}Tokens stay in hand for next time.]"),
    "luck.xp_earned": ("{seat:seat} : ses jetons valent {xp} XP.", "{seat:seat}’s tokens are worth {xp} XP."),
    "luck.xp_placed": ("{character:character} gagne {xp} XP en {trait:term}.", "{character:character} gains {xp} XP in {trait:term}."),
    "luck.xp_set": ("{character:character} a {xp} XP en {trait:term}.", "{character:character} has {xp} XP in {trait:term}."),
}  # fmt: skip

TEXTS = keyed(
    game={"luck": ("La chance", "Luck")},
    about={"luck": ("Des jetons de poker qui font pencher les jets, dans n’importe quel jeu.", "Poker chips that tip the rolls, in any game.")},
    command=_COMMANDS,
    field=_FIELDS,
    option=_OPTIONS,
    term=_TERMS,
    refusal=_REFUSALS,
    event=_EVENTS,
)  # fmt: skip
