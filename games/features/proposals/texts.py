"""The words of proposals, in French and English."""

# ruff: noqa: E501

from tablee.games.contract.language import keyed

TEXTS = keyed(
    command={
        "propose_change": ("Proposer un changement", "Propose a change"),
        "change_sheet": ("Modifier la fiche", "Edit the sheet"),
        "accept_proposal": ("Accepter", "Accept"),
        "decline_proposal": ("Refuser", "Decline"),
        "withdraw_proposal": ("Retirer ma proposition", "Withdraw my proposal"),
    },
    field={"propose_change.note": ("Un mot pour l’arbitre", "A word for the GM")},
    section={"proposals": ("Changement proposé", "Proposed change")},
    term={"accepted": ("acceptée", "accepted"), "declined": ("refusée", "declined"), "withdrawn": ("retirée", "withdrawn")},
    refusal={
        "sheet_unchanged": ("La fiche est déjà ainsi.", "The sheet is like that already."),
        "sheet_moved": ("« {field} » a changé depuis la proposition, et l’accepter effacerait ce changement. Il faut la refaire.", "“{field}” has changed since the proposal, and accepting it would erase that. It has to be made again."),
        "no_rewrite": ("Ce jeu ne sait pas faire ce changement sur une fiche en jeu.", "This game cannot make that change to a sheet in play."),
    },
    event={
        "sheet_proposed": ("{seat:seat} propose de changer la fiche de {character:character}[ : {note}][{note:unless}.]", "{seat:seat} proposes a change to {character:character}’s sheet[: {note}][{note:unless}.]"),
        "proposal_closed": ("La proposition pour {character:character} est {outcome:term}.", "The proposal for {character:character} is {outcome:term}."),
        "sheet_changed": ("[{character:character} · ]{field:field}[ · {row:term}][ · {column:field}] : {before:term} → {after:term}", "[{character:character} · ]{field:field}[ · {row:term}][ · {column:field}]: {before:term} → {after:term}"),
        "sheet_row_added": ("[{character:character} · ]{field:field} : + {row:term}[ — {details:field}]", "[{character:character} · ]{field:field}: + {row:term}[ — {details:field}]"),
        "sheet_row_removed": ("[{character:character} · ]{field:field} : − {row:term}", "[{character:character} · ]{field:field}: − {row:term}"),
    },
)  # fmt: skip
