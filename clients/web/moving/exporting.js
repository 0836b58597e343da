// Downloading an archive. The browser keeps a large one on disk, not in the page.
import { call } from "../api.js";
import { t } from "../i18n.js";
import { addressOf } from "../lobby.js";
import { when } from "../parts.js";
import { saveAs } from "../saving.js";
import { html } from "../vendor/lit-html.js";
import { decodeMultiStream } from "../vendor/msgpack.js";
import { Task } from "./task.js";

/** @import { Table } from "../table.js" */

const task = new Task();

/** @param {ReadableStream<Uint8Array>} stream @param {(count: number) => void} counted */
async function countItems(stream, counted) {
  let count = 0;
  for await (const _ of decodeMultiStream(stream)) if (++count % 500 === 0) counted(count);
}

/** @param {Table} table @param {boolean} full */
const download = (table, full) =>
  task.run(table.changed, async (report) => {
    report("moving.exporting", 0);
    const response = await call(full ? "export/full" : "export", { bearer: table.admission.token, body: full && {} });
    const events = Number(response.headers.get("tablee-events"));
    // Counting sets the pace: a branch that lagged would be buffered in memory.
    const { readable, writable } = new TransformStream();
    const counter = writable.getWriter();
    const counted = new TransformStream({
      transform: (chunk, next) => counter.write(chunk).then(() => next.enqueue(chunk)),
      flush: () => counter.close(),
    });
    const [file] = await Promise.all([
      new Response(response.body?.pipeThrough(counted)).blob(),
      countItems(readable, (count) => report("moving.exporting", count / events)),
    ]);
    saveAs(`${table.view.table.name}.tablee`, file);
  });

/** @param {Table} table */
export const exportCard = (table) => html`
  <section class="card moving">
    <h2>${t("moving.title")}</h2>
    <small>${t("moving.about")}</small>
    <button ?disabled=${task.busy} @click=${() => download(table, false)}>${t("page.export")}</button>
    ${when(
      table.me?.role === "gm",
      () => html`
        <small>${t("moving.about_full")}</small>
        <button ?disabled=${task.busy} @click=${() => download(table, true)}>${t("page.export_full")}</button>
        <a class="button" href=${addressOf(table.admission, { fork: 0 })}>${t("moving.fork")}</a>
      `,
    )}
    ${task.draw()}
  </section>
`;
