"""The words of example characters and sheet files, in French and English."""

# ruff: noqa: E501

from tablee.games.contract.language import keyed

_REFUSALS = {
    "listed_twice": ("« {field} » : « {name} » y figure deux fois.", "“{field}”: “{name}” is listed twice."),
    "no_sheets": ("Ce jeu n’a pas de fiches à importer.", "This game has no sheets to import."),
    "no_sheet": ("Ce personnage n’a pas de fiche que vous puissiez exporter.", "This character has no sheet that you may export."),
    "nobody_to_import_for": ("Une fiche s’importe pour une joueuse qui n’a pas de personnage en jeu.", "A sheet is imported for a player who has no character in play."),
    "file_empty": ("Ce fichier est vide.", "This file is empty."),
    "file_not_sheet": ("Ce fichier n’est pas une fiche exportée de Tablée (un fichier JSON avec \"format\": \"tablee.sheet\").", "This file is not a sheet exported from Tablée (a JSON file with \"format\": \"tablee.sheet\")."),
    "file_encoding": ("L’encodage de ce fichier est inconnu. Enregistrez le fichier en UTF-8.", "The encoding of this file is unknown. Save the file as UTF-8."),
    "file_cut_short": ("Ce fichier s’arrête avant la fin de la fiche.", "This file stops before the end of the sheet."),
    "file_not_json": ("Ligne {line} : ce n’est plus du JSON à partir de « {near} ». Cherchez une virgule en trop ou en moins, un commentaire, un guillemet qui n’est pas droit.", "Line {line}: this stops being JSON at “{near}”. Look for an extra or missing comma, a comment, or a quotation mark that is not a straight double one."),
    "file_several": ("Ce fichier contient {count} fiches. Importez-les une par une.", "This file holds {count} sheets. Import them one by one."),
    "file_newer": ("Cette fiche vient d’une version plus récente de Tablée.", "This sheet comes from a newer version of Tablée."),
    "file_other_game": ("Cette fiche est pour le jeu « {theirs} », et cette table joue à « {ours} ».", "This sheet is for the game “{theirs}”, and this table plays “{ours}”."),
    "file_key_twice": ("« {key} » est donné deux fois, avec deux valeurs. N’en gardez qu’une.", "“{key}” is given twice, with two values. Keep one."),
    "file_unknown_key": ("« {key} » n’existe pas dans ce jeu, qui attend : {keys}.", "“{key}” does not exist in this game, which expects: {keys}."),
    "file_number": ("« {key} » doit être un nombre entier, en chiffres seuls, et non « {value} ».", "“{key}” must be a whole number, in plain digits, not “{value}”."),
    "file_choice": ("« {key} » ne peut pas valoir « {value} ». Choisissez parmi : {of}.", "“{key}” cannot be “{value}”. Choose from: {of}."),
}  # fmt: skip

TEXTS = keyed(
    command={
        "take_example": ("Choisir un personnage tout prêt", "Pick a ready-made character"),
        "import_sheet": ("Importer une fiche", "Import a sheet"),
    },
    field={
        "example": ("Personnage", "Character"),
        "language": ("Langue de la fiche", "Language of the sheet"),
        "sheet": ("Fiche", "Sheet"),
    },
    term={"fr": ("Français", "French"), "en": ("Anglais", "English")},
    refusal=_REFUSALS,
    event={"sheet_imported": ("La fiche de {character:character} vient d’un fichier.", "{character:character}’s sheet comes from a file.")},
)  # fmt: skip
