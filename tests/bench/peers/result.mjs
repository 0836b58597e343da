// What a peer tells its table of a roll: about 200 bytes.
export function result(seq, by, expr, dice) {
  return {
    type: "DiceRolled",
    seq,
    at: Date.now(),
    actor: by,
    expr,
    dice,
    total: dice[0] + dice[1],
    label: "Crossing the marsh by night.",
    ref: "5a".repeat(40),
  };
}
