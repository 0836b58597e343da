// The entry point of the one-file HTML chronicle. It plays the frames that the file holds as compressed msgpack.
import { decode } from "../../lib/msgpack.js";
import { gunzipSync } from "fflate";
import { loadPresenters } from "../../games/load.js";
import { html, render } from "../../lib/html.js";
import { addTexts, t } from "../../lib/i18n.js";
import { startIfAble } from "../../lib/start.js";
import { entryOf } from "../../net/entries.js";
import { isSigned } from "../../proofs/curve.js";
import { Roster, keyId } from "../../proofs/roster.js";
import * as rows from "../../proofs/table-rows.later.js";
import * as markdown from "../../ui/markdown.later.js";
import { parser } from "../../ui/speech.js";
import { applyTheme } from "../../ui/theme.js";
import { MapsInFile } from "../maps/in-file.js";
import { PicturesInFile } from "../pictures/in-file.js";
import { afterLineInFile } from "../proofs/marks.js";
import { tableRows } from "../proofs/status.js";
import { Player } from "./player.js";
import { replayPage } from "./screen.js";
import { pressed } from "./scrubber.js";

/** @param {string | number} name */
const blocks = (name) => [...document.querySelectorAll(`[data-block="${name}"]`)];

/** @param {Element} block @returns {any} */
function read(block) {
  try {
    const bytes = Uint8Array.from(atob(block.textContent ?? ""), (char) => char.charCodeAt(0));
    return decode(gunzipSync(bytes));
  } catch {
    throw new Error(t("replay.cut_file"));
  }
}

async function start() {
  read(blocks("end")[0]);
  const { name, rules, seat, evenings, bookmarks, roster: entries, head, texts } = read(blocks("about")[0]);
  addTexts(texts);
  parser.loaded = markdown;
  tableRows.loaded = rows;
  const pictures = new PicturesInFile((name) => blocks(`picture ${name}`).map(read)[0]);
  const maps = new MapsInFile((id) => pictures.blobOf(id));
  /** Reads a block of frames, and notes their pictures and their maps. @param {Element} block */
  function framesIn(block) {
    const found = read(block);
    for (const { events, plan } of found) {
      const entries = events.map(entryOf);
      pictures.take(entries);
      maps.take(entries, plan);
    }
    return found;
  }
  /** @type {import("./types.js").Source["frames"]} */
  async function* frames({ first, last }) {
    for (const evening of evenings) {
      if (evening.first <= last && evening.last >= first) for (const block of blocks(evening.number)) yield framesIn(block);
    }
  }
  const roster = new Roster(isSigned, entries, head);
  // A file was nobody's witness, so it takes each seat's first key for that seat's, as `tablee verify` does.
  roster.accepted = new Set(roster.entries.map(({ seat }) => keyId(seat, roster.keysOf(seat)[0])));
  const features = [{ afterLine: afterLineInFile }, pictures, maps];
  const source = { name, seat, evenings, bookmarks, roster: () => roster, frames, features, presenters: await loadPresenters(rules) };
  const player = new Player(source, () => queueMicrotask(() => render(replayPage(player), document.body)));
  applyTheme(player.changed);
  addEventListener("keydown", (event) => pressed(player, event));
  player.open(evenings[0]);
}

startIfAble(() => start().catch(() => render(html`<p class="screen error" role="alert">${t("replay.cut_file")}</p>`, document.body)));
