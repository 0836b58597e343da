// Chooses the page from the address. Secrets travel after the #, which no server or log ever sees.
import { json, messageOf } from "./api.js";
import { FEATURES } from "./features.js";
import { presentersOf } from "./games/index.js";
import { addTexts, language, t } from "./i18n.js";
import { tablePage } from "./layout.js";
import { homePage, joinPage, keepSeat, keptSeat, keptSeats, messagePage } from "./lobby.js";
import { isForgetful, remember } from "./storage.js";
import { Table, admissionOf } from "./table.js";
import { followTheme } from "./theme.js";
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
    const panel = document.activeElement?.closest(".table > [id]");
    render(page(), document.body);
    // A button goes once it has done its work; whoever pressed it must not be sent back to the top.
    if (panel instanceof HTMLElement && document.activeElement === document.body) panel.focus({ preventScroll: true });
  });
}

const address = () => new URLSearchParams(location.hash.slice(1));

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
      seated.presenters = [...presenters, ...FEATURES];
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
    if (!ready) return messagePage(seated.notice || t("page.connecting"));
    return FEATURES.map((each) => each.screen?.(seated, address())).find(Boolean) ?? tablePage(seated);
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
  if (seat || address.has("table")) {
    // People pass their address bar around: it opens the reader's own seat at that table.
    const wanted = address.get("table") ?? seat?.split(".")[0];
    const kept = (seat && keptSeat(seat)) || keptSeats().find(({ campaign }) => campaign === wanted);
    return kept ? sitAt(kept) : () => messagePage(t("page.unknown_table"));
  }
  if (key) {
    remember("admin key", key);
    history.replaceState(null, "", "#");
  }
  return homePage(draw);
}

/** Whether the address is that of another screen of the table that is open. @param {URLSearchParams} address */
function staysSeated(address) {
  if (!table || table.dismissal) return false;
  const { campaign, seat, token } = table.admission;
  return address.get("table") === campaign || address.get("seat") === `${campaign}.${seat}` || address.get("token") === token;
}

async function route() {
  if (staysSeated(address())) return draw();
  table?.close();
  table = undefined;
  document.title = "Tablée";
  page = await pageAt(address()).catch(
    (error) => () => messagePage(messageOf(error)),
  );
  draw();
}

document.documentElement.lang = language;
followTheme(draw);
addEventListener("hashchange", route);
addEventListener("pagehide", () => table?.drafts.saveWords());
route();
