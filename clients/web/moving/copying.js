// A campaign made from a copy, by import or by fork, and the links to its seats.
import { json } from "../api.js";
import { language, t } from "../i18n.js";
import { addressOf, keepSeat } from "../lobby.js";
import { when } from "../parts.js";
import { linkBox } from "../seats.js";
import { recall, remember } from "../storage.js";
import { html } from "../vendor/lit-html.js";
import { Task } from "./task.js";

/** @import { Table } from "../table.js" */
/** @import { Values } from "../types.js" */

/** Keeps the GM's seat in this browser. The others' links are shown once. @param {Values} copy @param {() => void} changed */
function welcome(copy, changed) {
  const { campaign, seat, token, name: title, seats } = copy;
  const own = seats.find((/** @type {Values} */ each) => each.seat === seat);
  const address = own && keepSeat({ campaign, seat, token, title, name: own.name });
  /** @param {Values} each */
  const link = (each) => html`<div class="field"><span>${each.name}</span>${linkBox(t("page.new_link", each), each.url, changed)}</div>`;
  return () => html`
    <section class="card moving">
      <h2 role="status">${t("moving.ready", copy)}</h2>
      ${when(seats.length > 1, () => html`<small>${t("moving.send_links")}</small>`)}
      ${seats.filter((/** @type {Values} */ each) => each !== own).map(link)}
      ${when(address, () => html`<a class="button primary" href=${address}>${t(own.role === "gm" ? "moving.open" : "page.join")}</a>`)}
    </section>
  `;
}

/** Fetch cannot tell how far an upload has come. @param {File} file @param {(doing: string, share: number) => void} report @returns {Promise<Values>} */
function upload(file, report) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    /** @returns {Values} */
    function lastLine() {
      try {
        return JSON.parse(request.responseText.trimEnd().split("\n").at(-1) ?? "");
      } catch {
        return {};
      }
    }
    request.open("POST", "api/import");
    request.setRequestHeader("authorization", `Bearer ${recall("admin key")}`);
    request.setRequestHeader("accept", "application/x-ndjson");
    request.setRequestHeader("accept-language", language);
    request.upload.onprogress = ({ loaded, total }) => report("moving.sending", loaded / total);
    request.onprogress = () => {
      const { read, size } = lastLine();
      if (size) report("moving.checking", read / size);
    };
    request.onloadend = () => {
      const answer = lastLine();
      if (answer.campaign) resolve(answer);
      else reject(new Error(answer.message ?? t("moving.cut_short")));
    };
    request.send(file);
  });
}

/** @param {SubmitEvent} event @returns {Values} */
function submitted(event) {
  event.preventDefault();
  return Object.fromEntries(new FormData(/** @type {HTMLFormElement} */ (event.target)));
}

/** @param {() => void} draw */
export function importCard(draw) {
  const task = new Task();
  /** @type {(() => unknown) | undefined} */
  let done;
  /** @param {SubmitEvent} event */
  function submit(event) {
    const { file } = submitted(event);
    task.run(draw, async (report) => {
      report("moving.sending", 0);
      done = welcome(await upload(file, report), draw);
    });
  }
  return () =>
    done?.() ??
    html`
      <details>
        <summary>${t("moving.import")}</summary>
        <form class="card moving" @submit=${submit}>
          <label class="field"><span>${t("moving.file")}</span><input type="file" name="file" required /></label>
          <button class="primary" ?disabled=${task.busy}>${t("moving.import_it")}</button>
          ${task.draw()}
        </form>
      </details>
    `;
}

const forking = new Task();
/** @type {(() => unknown) | undefined} */
let forked;
addEventListener("hashchange", () => (forked = undefined));

/** @param {Table} table @param {number} seq 0 for the latest event */
export function forkScreen(table, seq) {
  /** @param {SubmitEvent} event */
  function submit(event) {
    const { name, key } = submitted(event);
    forking.run(table.changed, async (report) => {
      report("moving.forking");
      const bearer = key.trim().replace(/^.*#key=/, "");
      forked = welcome(await json(`campaigns/${table.admission.campaign}/fork`, { bearer, body: { name, seq: seq || null } }), table.changed);
      remember("admin key", bearer);
    });
  }
  const key = recall("admin key") ?? "";
  const form = () => html`
    <form class="card moving" @submit=${submit}>
      <p>${t(seq ? "moving.fork_then" : "moving.fork_now")}</p>
      <label class="field">
        <span>${t("page.campaign_name")}</span>
        <input name="name" maxlength="120" required value=${t("moving.fork_name", table.view.table).slice(0, 120)} />
      </label>
      <details ?open=${!key}>
        <summary>${t("page.admin_key")}</summary>
        <input name="key" type="password" autocomplete="off" aria-label=${t("page.admin_key")} value=${key} required />
        <small>${t("moving.key_hint")}</small>
      </details>
      <button class="primary" ?disabled=${forking.busy}>${t("moving.fork")}</button>
      ${forking.draw()}
    </form>
  `;
  return html`
    <main class="screen">
      <a href=${addressOf(table.admission)}>${t("moving.back")}</a>
      <h1>${t("moving.fork")}</h1>
      ${forked?.() ?? form()}
    </main>
  `;
}
