"""The words of talk, the X card, standing answers and deadlines, in French and English."""

from tablee.games.contract.language import keyed

TIME_IS_UP = "time is up"
"""The reason that the server gives for an expiry. Each reader has it in her language."""

_COMMANDS = {
    "pause": ("Carte X", "X card"),
    "resume": ("Reprendre", "Resume"),
    "set_standing": ("Répondre d’avance", "Answer ahead"),
    "expire": ("Mettre fin au délai", "End the wait"),
}

_FIELDS = {
    "voice": ("Qui parle", "Who speaks"),
    "pause": ("Pause", "Pause"),
    "clock": ("Délai", "Deadline"),
}

_OPTIONS = {
    "deadline.turn": ("Délai pour jouer son tour", "Time to play a turn"),
    "deadline.check": ("Délai pour répondre à un jet", "Time to answer a roll"),
}

_TERMS = {
    "narrator": ("Narration", "Narrator"),
    "pass": ("Ne jamais m’attendre", "Never wait for me"),
    "no_deadline": ("aucun", "none"),
    "1_minute": ("1 minute", "1 minute"),
    "5_minutes": ("5 minutes", "5 minutes"),
    "1_hour": ("1 heure", "1 hour"),
    "12_hours": ("12 heures", "12 hours"),
    "1_day": ("1 jour", "1 day"),
    "3_days": ("3 jours", "3 days"),
    "1_week": ("1 semaine", "1 week"),
}

_EVENTS = {
    "paused": ("Quelqu’un pose la carte X : on fait une pause.", "Someone plays the X card: the table pauses."),
    "resumed": ("La partie reprend.", "Play resumes."),
    "standing_set": ("{seat:seat}[{on:if} répond d’avance][{on:unless} retire sa réponse d’avance] : « {answer:term} ».", "{seat:seat}[{on:if} answers ahead][{on:unless} takes back a standing answer]: “{answer:term}”."),
    "clocks_set": ("", ""),
    "deadlines_stopped": ("Personne n’a joué de tout un tour de table : les délais reprendront au prochain coup.", "Nobody has played for a whole round: deadlines will run again after the next move."),
    "deadline_passed": ("Le temps d’attente est écoulé.", "The wait is over."),
}  # fmt: skip

_REASONS = {TIME_IS_UP: ("délai écoulé", TIME_IS_UP)}

TEXTS = keyed(
    command=_COMMANDS, field=_FIELDS, option=_OPTIONS, term=_TERMS, event=_EVENTS, reason=_REASONS
)
