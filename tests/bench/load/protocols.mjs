// Each protocol's module has two functions:
//   table(index, onResult) seats six clients and gives `roll(seat)`. It calls `onResult` whenever
//     a roll reaches one of them.
//   join(place) connects one client, and gives its socket once it has decoded all it needs to play.
import { settings } from "./tools.mjs";

export const protocol = await import(`./${settings.protocol}.mjs`);
