// The entry point: chooses the screen from the address. Secrets travel after the #, which no server or log ever sees.
import { FEATURES } from "./features.js";
import { joinPage } from "./features/seats/join.js";
import { loadPresenters } from "./games/load.js";
import { render } from "./lib/html.js";
import { addTexts, language, t } from "./lib/i18n.js";
import { Later } from "./lib/later.js";
import { followPresses, outsidePresses } from "./lib/press.js";
import { startIfAble } from "./lib/start.js";
import { isStorageUnavailable, remember } from "./lib/storage.js";
import { guardTaps } from "./lib/taps.js";
import { ignoreComposingKeys, valuesInLink } from "./lib/typing.js";
import { cachedJson, json, messageOf } from "./net/api.js";
import { exchangeSeats } from "./net/cookie.js";
import { keepSeat, keptSeat, keptSeats } from "./net/kept-seats.js";
import { adoptKey } from "./proofs/keyring.js";
import { listenForActionKeys } from "./screens/actions/index.js";
import { connectingPage } from "./screens/connecting.js";
import { tablePage } from "./screens/layout.js";
import { failurePage, homePage, messagePage } from "./screens/lobby.js";
import { Table, admissionOf } from "./table/table.js";
import { keepFocus } from "./ui/focus.js";
import { applyTheme } from "./ui/theme.js";
import { reloadIfOutdated, restoreAfterReload } from "./upgrade.js";

/** @import { Admission, KeptSeat } from "./types.js" */

const UPGRADE_CHECK_MS = 1_000;
/** @type {Later<typeof import("./screens/host/host.later.js")>} */
const host = new Later("host");

/** @type {() => unknown} */
let page = () => "";
/** @type {Table | undefined} */
let table;
let drawing = false;

/** Browsers allow a service worker on https and localhost alone. Without one, the page needs the network to open. */
const offline = navigator.serviceWorker && /** @type {Later<typeof import("./features/seats/offline.later.js")>} */ (new Later("offline"));

const draw = outsidePresses(() => {
  if (drawing) return;
  drawing = true;
  // Draw in a microtask, not an animation frame: a background tab gets none, and a key could be pressed before it.
  queueMicrotask(() => {
    drawing = false;
    const restoreFocus = keepFocus();
    render(page(), document.body);
    restoreFocus();
  });
});

const address = () => valuesInLink(location.hash);

/** Loads the texts and the modules of a game and its add-ons. @param {string[]} rules */
async function loadGames(rules) {
  const query = rules.map((name, index) => [index ? "addon" : "game", name]);
  const [texts, presenters] = await Promise.all([cachedJson("texts", query), loadPresenters(rules)]);
  addTexts(texts);
  return presenters;
}

/** @param {Admission} admission */
function openTable(admission) {
  let ready = false;
  /** @type {import("./features/seats/offline.later.js").Story | undefined} */
  let story;
  const connecting = connectingPage(draw);
  const seated = new Table(admission, FEATURES, loadGames, () => {
    if (!ready && seated.view.table) {
      ready = true;
      keepSeat({ ...admission, title: seated.view.table.name, name: seated.me?.name ?? "" });
      restoreAfterReload(seated);
      if (isStorageUnavailable()) seated.notice ||= t("page.forgetful");
    }
    story?.save();
    draw();
  });
  table = seated;
  exchangeSeats();
  offline?.load().then((part) => (story = part && new part.Story(seated, loadGames)));
  return () => {
    if (seated.rejection) return messagePage(seated.rejection, admission);
    if (!ready) return seated.notice ? messagePage(seated.notice) : connecting((cause) => story?.screen(cause));
    return FEATURES.map((each) => each.screen?.(seated, address())).find(Boolean) ?? tablePage(seated);
  };
}

/** Looks among the stored seats, and failing that among the cookie's. @param {() => KeptSeat | undefined} find */
async function findSeat(find) {
  if (find()) return find();
  if (!(await exchangeSeats())) throw new Error(t("page.unreachable"));
  return find();
}

/** @param {URLSearchParams} address @returns {Promise<() => unknown>} */
async function pageAt(address) {
  const [key, token, code, invite, seat] = ["key", "token", "code", "invite", "seat"].map((name) => address.get(name));
  if (invite) return joinPage(invite, draw);
  if (token || code) {
    const admission = await (token ? admissionOf(token) : json("codes/use", { body: { code } }));
    adoptKey(admission, address.get("signs"));
    history.replaceState(null, "", keepSeat({ title: "", name: "", ...admission }));
    return openTable(admission);
  }
  if (seat || address.has("table")) {
    // People share their address bar, so someone else's seat address opens this browser's own seat at that table.
    const wanted = address.get("table") ?? seat?.split(".")[0];
    const kept = await findSeat(() => (seat && keptSeat(seat)) || keptSeats().find(({ campaign }) => campaign === wanted));
    if (kept) keepSeat(kept);
    return kept ? openTable(kept) : () => messagePage(t("page.unknown_table"));
  }
  // The installed page starts here.
  const last = address.has("last") && (await findSeat(() => keptSeats()[0]));
  if (last) {
    history.replaceState(null, "", keepSeat(last));
    return openTable(last);
  }
  if (key) {
    remember("admin key", key);
    history.replaceState(null, "", "#");
  }
  if (address.has("host")) return (await host.load())?.hostPage(draw) ?? (() => messagePage(t("page.unreachable")));
  await exchangeSeats();
  return homePage(FEATURES, draw);
}

/** Whether the address is that of another screen of the table that is open. @param {URLSearchParams} address */
function isSameTable(address) {
  if (!table || table.rejection) return false;
  const { campaign, seat, token } = table.admission;
  return address.get("table") === campaign || address.get("seat") === `${campaign}.${seat}` || address.get("token") === token;
}

async function route() {
  if (isSameTable(address())) return draw();
  table?.close();
  table = undefined;
  document.title = "Tablée";
  page = connectingPage(draw);
  draw();
  page = await pageAt(address()).catch((error) => () => failurePage(messageOf(error)));
  draw();
}

startIfAble(() => {
  document.documentElement.lang = language;
  applyTheme(draw);
  ignoreComposingKeys();
  guardTaps();
  followPresses();
  listenForActionKeys();
  addEventListener("hashchange", route);
  addEventListener("pagehide", () => table?.drafts.saveTexts());
  setInterval(() => table && reloadIfOutdated(table), UPGRADE_CHECK_MS);
  route();
  navigator.serviceWorker?.register("worker.js").catch(() => {});
  offline?.load().then((part) => part?.keepPage()).catch(() => {});
});
