"""The words of the binder, in French and English."""

from tablee.games.contract.language import keyed

_COMMANDS = {
    "write_entry": ("Écrire dans le classeur", "Write in the binder"),
    "write_entries": ("Importer des pages", "Import entries"),
    "add_entry_picture": ("Ajouter une image", "Add a picture"),
    "show_entry": ("Montrer", "Show"),
    "remove_entry": ("Mettre à la corbeille", "Move to the bin"),
    "move_folder": ("Renommer ou déplacer le dossier", "Rename or move the folder"),
    "remove_folder": ("Mettre le dossier à la corbeille", "Move the folder to the bin"),
    "play_entry": ("Jouer", "Play"),
    "add_clock": ("Nouvelle horloge", "New clock"),
}

_FIELDS = {
    "entries": ("Pages", "Entries"),
    "write_entry.kind": ("Genre", "Kind"),
    "folder": ("Dossier", "Folder"),
    "into": ("Nouveau dossier", "New folder"),
    "pictures": ("Images", "Pictures"),
    "play": ("Prêt à jouer", "Ready to play"),
    "own": ("Pour moi seulement", "For me alone"),
    "segments": ("Segments", "Segments"),
    "add_clock.value": ("Déjà remplis", "Already filled"),
}

_TERMS = {
    "note": ("Note", "Note"),
    "place": ("Lieu", "Place"),
    "character": ("Personnage", "Character"),
    "scene": ("Scène", "Scene"),
    "encounter": ("Rencontre", "Encounter"),
    "trial": ("Épreuve", "Trial"),
    "handout": ("Document", "Handout"),
    "clock": ("Horloge", "Clock"),
    "table": ("Table aléatoire", "Random table"),
}

_REFUSALS = {
    "unknown_entry": ("Cette page n’existe pas, ou ne vous est pas destinée.", "There is no such entry, or it is not meant for you."),
    "unknown_folder": ("Ce dossier n’existe pas.", "There is no such folder."),
    "entry_changed": ("Cette page a été modifiée ailleurs entre-temps.", "This entry was changed elsewhere meanwhile."),
    "own_entry": ("Une note personnelle ne se montre pas.", "A personal note cannot be shown."),
    "same_readers": ("Ce sont déjà ses lecteurs.", "Those are its readers already."),
    "too_many_entries": ("Le classeur tient {most} pages au plus.", "The binder holds {most} entries at most."),
    "too_many_entry_pictures": ("Une page tient {most} images au plus.", "An entry holds {most} pictures at most."),
    "bad_prepared": ("« play » est une liste de commandes, chacune avec « command » et « args », faites de textes, de nombres entiers et de listes.", "“play” is a list of commands, each with “command” and “args”, made of texts, whole numbers and lists."),
    "too_much_prepared": ("Une page tient prêtes {most} commandes et 48 ko au plus.", "An entry holds {most} commands and 48 kB ready at most."),
    "nothing_prepared": ("Cette page n’a rien de prêt à jouer.", "This entry holds nothing to play."),
    "already_played": ("Tout ce que cette page tient prêt est déjà en jeu.", "All that this entry holds ready is already in play."),
    "not_preparable": ("La commande « {command} » ne se prépare pas dans ce jeu.", "The command “{command}” cannot be prepared in this game."),
}  # fmt: skip

_SILENT = ("entry_written", "entry_moved", "entry_removed", "entry_hidden", "entry_played")
_EVENTS = dict.fromkeys((*_SILENT, "clock_added"), ("", "")) | {
    "entry_shown": ("[{again:unless}{kind:term} : {title:strong}]", "[{again:unless}{kind:term}: {title:strong}]"),
}  # fmt: skip

TEXTS = keyed(command=_COMMANDS, field=_FIELDS, term=_TERMS, refusal=_REFUSALS, event=_EVENTS)
