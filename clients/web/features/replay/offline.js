// The entry point of the one-file HTML chronicle. It plays the frames that the file holds as compressed msgpack.
import { decode } from "../../lib/msgpack.js";
import { gunzipSync } from "fflate";
import { loadPresenters } from "../../games/load.js";
import { html, render, when } from "../../lib/html.js";
import { addTexts, t } from "../../lib/i18n.js";
import { startIfAble } from "../../lib/start.js";
import { isSigned } from "../../proofs/curve.js";
import { Roster, keyId } from "../../proofs/roster.js";
import * as markdown from "../../ui/markdown.later.js";
import { parser } from "../../ui/speech.js";
import { applyTheme } from "../../ui/theme.js";
import { afterLineInFile } from "../proofs/marks.js";
import { Player } from "./player.js";
import { replayPage } from "./screen.js";
import { pressed } from "./scrubber.js";

/** A file has no reader for handouts, so each one's text follows its line. @type {import("../../table/types.js").Feature} */
const HANDOUTS = {
  afterLine(_, { type, data = {} }) {
    const isShowing = type === "handout_shown" || (type === "entry_shown" && !data.again);
    const hasPicture = (isShowing || type === "said") && (data.picture || Object.keys(data.pictures ?? {}).length);
    const text = type === "entry_shown" ? data.text.replace(/!\[\[\d+\]\]|\[\[[\w-]+\|([^\]]*)\]\]/g, "$1") : data.text;
    return when(isShowing || hasPicture, () => html`${when(hasPicture, () => html`<small>${t("replay.no_picture")}</small>`)}${when(isShowing, () => html`<p class="handout-text" dir="auto">${text}</p>`)}`);
  },
};

/** @param {string | number} name */
const blocks = (name) => [...document.querySelectorAll(`[data-block="${name}"]`)];

/** @param {Element} block @returns {Promise<any>} */
async function read(block) {
  try {
    const bytes = Uint8Array.from(atob(block.textContent ?? ""), (char) => char.charCodeAt(0));
    return decode(gunzipSync(bytes));
  } catch {
    throw new Error(t("replay.cut_file"));
  }
}

async function start() {
  await read(blocks("end")[0]);
  const { name, rules, seat, evenings, bookmarks, roster: entries, head, texts } = await read(blocks("about")[0]);
  addTexts(texts);
  parser.loaded = markdown;
  /** @type {import("./types.js").Source["frames"]} */
  async function* frames({ first, last }) {
    for (const evening of evenings) {
      if (evening.first <= last && evening.last >= first) for (const block of blocks(evening.number)) yield await read(block);
    }
  }
  const roster = new Roster(isSigned, entries, head);
  // A file was nobody's witness, so it takes each seat's first key for that seat's, as `tablee verify` does.
  roster.accepted = new Set(roster.entries.map(({ seat }) => keyId(seat, roster.keysOf(seat)[0])));
  const features = [{ afterLine: afterLineInFile }, HANDOUTS];
  const source = { name, seat, evenings, bookmarks, roster: () => roster, frames, features, presenters: await loadPresenters(rules) };
  const player = new Player(source, () => queueMicrotask(() => render(replayPage(player), document.body)));
  applyTheme(player.changed);
  addEventListener("keydown", (event) => pressed(player, event));
  player.open(evenings[0]);
}

startIfAble(() => start().catch(() => render(html`<p class="screen error" role="alert">${t("replay.cut_file")}</p>`, document.body)));
