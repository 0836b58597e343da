"""What is said in a push or a mention, in French and English."""

from tablee.games.contract.language import LANGUAGES

_WORDS = {
    "turn": ("C’est à vous de jouer.", "It is your turn."),
    "check": ("Un jet vous attend.", "A roll is waiting for you."),
    "vote": ("Un vote vous attend.", "A vote is waiting for you."),
    "move": ("La partie attend un geste de votre part.", "Play is waiting for a move from you."),
    "contest": ("Un jet contesté attend votre décision.", "A contested roll is waiting for your ruling."),
    "seat": ("Quelqu’un demande à reprendre sa place.", "Someone is asking for her seat back."),
    "reminder.turn": ("Plus que {left} pour jouer votre tour.", "{left} left to play your turn."),
    "reminder.check": ("Plus que {left} pour répondre au jet.", "{left} left to answer the roll."),
    "whisper": ("En privé · {text}", "In private · {text}"),
    "several": ("{count} messages · {text}", "{count} messages · {text}"),
    "refused": ("(Discord a refusé un passage du récit.)", "(Discord refused part of the story.)"),
}  # fmt: skip


def words(key: str, language: str) -> str:
    return _WORDS.get(key, _WORDS["move"])[LANGUAGES.index(language)]


def duration(seconds: int) -> str:
    """In units that both languages write alike."""
    unit, size = next(
        (unit, size)
        for unit, size in (("h", 3600), ("min", 60), ("s", 1))
        if seconds >= 2 * size or size == 1
    )
    return f"{round(seconds / size)} {unit}"
