"""The words of random tables, in French and English."""

from tablee.games.contract.language import keyed

_PROBLEMS = {
    "table_empty": ("aucune ligne. Écrivez-en une par résultat, comme « 1-3 Des loups ».", "no rows. Write one for each result, such as “1-3 Wolves”."),
    "table_gap": ("aucune ligne pour {totals} au {die}.", "no row for {totals} on {die}."),
    "table_overlap": ("{total} donne à la fois « {one} » et « {other} ». Si ces nombres sont des poids, titrez leur colonne « Poids ».", "{total} gives both “{one}” and “{other}”. If these numbers are weights, head their column “Weight”."),
    "table_out_of_reach": ("{die} ne peut pas donner « {row} ».", "{die} cannot give “{row}”."),
    "table_no_die": ("les lignes vont de {low} à {high}. Nommez le dé en première ligne, comme « 2d6 » ; pour une simple liste, commencez chaque ligne par « - ».", "the rows run from {low} to {high}. Name the die on a first line, such as “2d6”; for a plain list, start each line with “- ”."),
    "table_bad_row": ("les nombres de « {row} » sont illisibles. Écrivez-les comme « 4 » ou « 1-3 », ou donnez un poids entier à chaque ligne.", "the numbers of “{row}” cannot be read. Write them as “4” or “1-3”, or give every row a whole weight."),
    "table_date": ("« {row} » ressemble à une date : le tableur a sans doute transformé un « 1-3 ». Mettez la colonne au format texte.", "“{row}” looks like a date: the spreadsheet has probably changed a “1-3”. Format that column as text."),
    "table_long_row": ("la ligne « {row} » dépasse {most} caractères.", "the row “{row}” has more than {most} characters."),
    "table_too_large": ("un dé ou des poids font {most} résultats au plus.", "a die or weights make {most} results at most."),
    "table_unknown": ("[[{name}]] n’est ni une page du classeur ni un jet de dés.", "[[{name}]] is neither an entry of the binder nor dice."),
}  # fmt: skip

_REFUSALS = {
    **{code: (f"Table « {{table}} » : {fr}", f"Table “{{table}}”: {en}") for code, (fr, en) in _PROBLEMS.items()},
    "table_cycle": ("Ces tables s’appellent sans fin : {tables}.", "These tables call each other without end: {tables}."),
    "table_too_deep": ("Ce tirage va trop loin : au plus {tables} tables, {throws} jets, 1 000 dés, 30 000 résultats et 1 Mo de texte.", "This roll goes too far: at most {tables} tables, {throws} throws, 1,000 dice, 30,000 results and 1 MB of text."),
    "table_unready": ("Cette table contient une erreur, que le MJ voit dans son classeur.", "This table has a mistake, which the GM can see in the binder."),
    "not_a_table": ("Cette page n’est pas une table aléatoire.", "This entry is not a random table."),
}  # fmt: skip

_EVENTS = {
    "table_sealed": ("", ""),
    "table_rolled": (
        "[{title:if}{by:seat} tire sur {title:strong}, ][{title:unless}↳ ]{die} : {dice:dice} = {total}[ → {text:strong}]",
        "[{title:if}{by:seat} rolls on {title:strong}, ][{title:unless}↳ ]{die}: {dice:dice} = {total}[ → {text:strong}]",
    ),
}  # fmt: skip

TEXTS = keyed(
    command={"roll_table": ("Tirer sur la table", "Roll on the table")},
    refusal=_REFUSALS,
    event=_EVENTS,
)
