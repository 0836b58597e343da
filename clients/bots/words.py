"""The names and phrases that bots type, by the name of the field. They are in French."""

BOT_NAMES = ("Ada", "Bastien", "Céleste", "Dorian")
GM_NAME = "Automate"

_DEEDS = (
    "Je force le passage",
    "Je fais diversion",
    "J’examine les traces",
    "Je négocie avec aplomb",
    "Je grimpe pour y voir clair",
)
ANY_WORDS = (
    "Une cloche sonne sous l’eau.",
    "La brume se lève sur une porte entrouverte.",
    "Quelque chose remue dans les roseaux.",
    "Le pont craque, mais tient bon.",
    "Un corbeau apporte une clé rouillée.",
)
_PEOPLE = ("Ysolde", "Gaspard", "Mirabelle", "Tancrède", "Odile", "Barnabé", "Sidonie", "Aymeric")
_DRIVES = ("la liberté", "la gloire", "sa famille", "le jeu", "la vengeance")
_THINGS = ("Corde", "Lanterne", "Fumigène x2", "Bouclier", "Carte tachée", "Furet", "Marmite")

WORDS = {
    "name": _PEOPLE,
    "items.name": _THINGS,
    "found": _THINGS,
    "weapon": ("Épée", "Gourdin", "Fronde", "Dague"),
    "attributes.name": ("Adresse", "Force", "Volonté", "Flair"),
    "skills.name": ("Escrime", "Discrétion", "Éloquence", "Médecine"),
    "characteristics.name": ("DEX", "INT", "VOL"),
    "motivation": _DRIVES,
    "second_motivation": _DRIVES[:2],
    "third_motivation": _DRIVES[2:],
    "loss": ("Un vieil ami", "Sa réputation", "Toute sa bourse"),
    "scene_name": ("La cave", "Les toits"),
    "about": _DEEDS,
    "how": _DEEDS,
    "concept": ("Cartographe myope", "Cuisinier intrépide", "Voleuse de poules", "Barde enroué"),
    "title": ("La cloche engloutie", "Le col des murmures"),
    "motto": ("Jamais sans goûter !", "On verra bien !"),
    "question": ("Par où passer ?",),
    "answers.answer": ("Le gué", "La digue", "La forêt", "Le col"),
    "reason": ("Pour le bien de l’histoire",),
    "expr": ("2d6+1", "1d20 avantage", "4d6k3", "3dF", "2d6! dégâts"),
}
