// node boardgame.mjs PORT memory|files MOVES. The game is as light as boardgame.io allows: the
// last roll is its whole state, there is no undo, and anyone may move at any time.
import { createRequire } from "node:module";
import { result } from "./result.mjs";

const { FlatFile, Server } = createRequire(import.meta.url)("boardgame.io/server");
const [port, store, moves] = process.argv.slice(2);

function roll({ G, playerID, random }, expr) {
  G.last = result(++G.rolls, playerID, expr, random.D6(2));
}

const game = {
  name: "dice",
  setup: () => ({ rolls: 0, last: null }),
  moves: { roll: { move: roll, client: false } },
  turn: { activePlayers: { all: null } },
  disableUndo: true,
};

function files() {
  const flat = new FlatFile({ dir: "matches" });
  // Left on, node-persist's queue would hold each write for up to a second.
  flat.connect = () => flat.games.init({ dir: flat.dir, writeQueue: false });
  return flat;
}

/** Playing them would take minutes on files, where each move writes the whole log again. */
function startMatchesWithMoves(db) {
  const create = db.createMatch.bind(db);
  const entry = (_, index) => ({
    action: { type: "MAKE_MOVE", payload: { type: "roll", args: ["2d6"], playerID: `${index % 6}` } },
    _stateID: index,
    turn: 1,
    phase: null,
  });
  db.createMatch = (id, match) => {
    const fill = () => db.setState(id, match.initialState, Array.from({ length: Number(moves) }, entry));
    return create(id, match)?.then(fill) ?? fill();
  };
}

const server = Server({ games: [game], origins: [false], db: store === "files" ? files() : undefined });
if (Number(moves)) startMatchesWithMoves(server.db);
await server.run({ port: { host: "127.0.0.1", port: Number(port) } });
