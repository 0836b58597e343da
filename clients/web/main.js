// Chooses the page from the address. Secrets travel after the #, which no server or log ever sees.
import { json, messageOf } from "./api.js";
import { presentersOf } from "./games/index.js";
import { addTexts, language, t } from "./i18n.js";
import { tablePage } from "./layout.js";
import { homePage, joinPage, keepSeat, keptSeat, messagePage } from "./lobby.js";
import { isForgetful, remember } from "./storage.js";
import { Table, admissionOf } from "./table.js";
import { render } from "./vendor/lit-html.js";

/** @import { Admission } from "./types.js" */

const RETRY_MS = 2_000;

/** @type {() => unknown} */
let page = () => "";
/** @type {Table | undefined} */
let table;
let drawing = false;

function draw() {
  if (drawing) return;
  drawing = true;
  // Not on an animation frame: a background tab gets none, and a key could be pressed before it.
  queueMicrotask(() => {
    drawing = false;
    render(page(), document.body);
  });
}

/** @param {Table} table */
const rulesOf = ({ view }) => [view.table.game, ...view.table.addons].join(" ");

/** @param {Admission} admission */
function sitAt(admission) {
  let prepared = "";
  let ready = false;
  const seated = new Table(admission, () => {
    if (seated.connected && seated.view.table && prepared !== rulesOf(seated)) prepare();
    draw();
  });
  async function prepare() {
    prepared = rulesOf(seated);
    const { name, game, addons } = seated.view.table;
    keepSeat({ ...admission, title: name, name: seated.me?.name ?? "" });
    try {
      const query = new URLSearchParams([["game", game], ...addons.map((addon) => ["addon", addon])]);
      const [texts, presenters] = await Promise.all([json(`texts?${query}`), presentersOf([game, ...addons])]);
      addTexts(texts);
      seated.presenters = presenters;
      ready = true;
      draw();
    } catch {
      if (table === seated) setTimeout(prepare, RETRY_MS);
    }
  }
  table = seated;
  if (isForgetful()) seated.notice = t("page.forgetful");
  return () => {
    if (seated.dismissal) return messagePage(seated.dismissal, admission);
    return ready ? tablePage(seated) : messagePage(seated.notice || t("page.connecting"));
  };
}

/** @param {URLSearchParams} address @returns {Promise<() => unknown>} */
async function pageAt(address) {
  const [key, token, invite, seat] = ["key", "token", "invite", "seat"].map((name) => address.get(name));
  if (invite) return joinPage(invite, draw);
  if (token) {
    const admission = await admissionOf(token);
    history.replaceState(null, "", keepSeat({ title: "", name: "", ...admission }));
    return sitAt(admission);
  }
  if (seat) {
    const kept = keptSeat(seat);
    return kept ? sitAt(kept) : () => messagePage(t("page.unknown_table"));
  }
  if (key) {
    remember("admin key", key);
    history.replaceState(null, "", "#");
  }
  return homePage(draw);
}

async function route() {
  table?.close();
  table = undefined;
  document.title = "Tablée";
  page = await pageAt(new URLSearchParams(location.hash.slice(1))).catch(
    (error) => () => messagePage(messageOf(error)),
  );
  draw();
}

document.documentElement.lang = language;
addEventListener("hashchange", route);
addEventListener("pagehide", () => table?.drafts.saveWords());
route();
