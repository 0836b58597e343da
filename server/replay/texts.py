"""What exports and recaps say around the chronicle's own lines."""

TEXTS = {
    "replay.evening": ("Soirée {number}", "Evening {number}"),
    "replay.seen_as": ("Le récit, tel que {name} peut le voir.", "The story, as {name} may see it."),
    "replay.seen_as_table": ("Le récit, tel que toute la table peut le voir.", "The story, as the whole table may see it."),
    "replay.hidden_roll": ("{seat:seat} fait un jet secret.", "{seat:seat} makes a secret roll."),
    "replay.said": ("{name:strong} : {text}", "{name:strong}: {text}"),
    "replay.seen_by": ("pour {names}", "for {names}"),
    "replay.gm": ("arbitre", "GM"),
    "replay.override": ("arbitrage : {reason}", "override: {reason}"),
    "replay.struck": ("annulé", "undone"),
    "replay.stress": ("{name} : Stress {before} → {now}.", "{name}: Stress {before} → {now}."),
}  # fmt: skip
