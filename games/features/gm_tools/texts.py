"""The words of scenes, notes and roles, in French and English."""

from tablee.games.contract.language import keyed

_COMMANDS = {
    "set_scene": ("Nouvelle scène", "New scene"),
    "end_scene": ("Clore la scène", "End the scene"),
    "move": ("Séparer ou réunir", "Split or reunite"),
    "add_note": ("Ajouter la note", "Add the note"),
    "edit_note": ("Enregistrer", "Save"),
    "erase_note": ("Effacer la note", "Erase the note"),
    "set_role": ("Changer de rôle", "Change role"),
}

_FIELDS = {
    "title": ("Titre", "Title"),
    "set_scene.text": ("En quelques mots", "In a few words"),
    "movers": ("Qui", "Who"),
    "scene_name": ("Où (vide : la scène principale)", "Where (empty: the main scene)"),
    "note": ("Note", "Note"),
    "revision": ("Version", "Revision"),
}

_TERMS = {
    "player": ("joueuse", "player"),
    "spectator": ("spectatrice", "spectator"),
}

# As a term, `gm` is the audience of a roll; a role is named as a setting is.
_ROLES = _TERMS | {"gm": ("arbitre", "GM")}

_REFUSALS = {
    "last_gm": ("Il faut un arbitre à la table : nommez d’abord quelqu’un d’autre.", "The table needs a GM: name someone else first."),
}  # fmt: skip

_EVENTS = {
    "scene_set": ("{title:strong}\n[{text}]", "{title:strong}\n[{text}]"),
    "scene_ended": ("Fin de la scène « {title} ».", "End of the scene “{title}”."),
    "characters_moved": ("[{scene:unless}De retour dans la scène principale : ][À part ({scene}) : ]{characters:character}.", "[{scene:unless}Back in the main scene: ][Apart ({scene}): ]{characters:character}."),
    "role_changed": ("{by:seat} donne un nouveau rôle à {seat:seat} : {role:option}.", "{by:seat} gives {seat:seat} a new role: {role:option}."),
    "note_written": ("", ""),
    "note_erased": ("", ""),
}  # fmt: skip

TEXTS = keyed(
    command=_COMMANDS, field=_FIELDS, term=_TERMS, option=_ROLES, refusal=_REFUSALS, event=_EVENTS
)
