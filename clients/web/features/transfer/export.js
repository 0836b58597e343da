// Downloading an archive. The browser keeps a large one on disk, not in the page.
import { decodeMultiStream } from "@msgpack/msgpack";
import { saveAs } from "../../lib/download.js";
import { html, when } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { ask } from "../../lib/taps.js";
import { call } from "../../net/api.js";
import { addressOf } from "../../net/kept-seats.js";
import { Task } from "./task.js";
import "./words.js";

/** @import { Table } from "../../table/types.js" */

const task = new Task();

/** @param {ReadableStream<Uint8Array>} stream @param {(count: number) => void} counted */
async function countItems(stream, counted) {
  let count = 0;
  for await (const _ of decodeMultiStream(stream)) if (++count % 500 === 0) counted(count);
}

/** @param {Table} table @param {"full" | "table"} [kind] without one, this seat's own */
const download = (table, kind) =>
  task.run(table.changed, async (report) => {
    report("transfer.exporting", 0);
    const response = await call(kind ? `export/${kind}` : "export", { bearer: table.admission.token, body: kind && {} });
    const events = Number(response.headers.get("tablee-events"));
    // Pass each chunk on only once it is counted: with tee(), the slower branch would be buffered in memory.
    const { readable, writable } = new TransformStream();
    const counter = writable.getWriter();
    const counted = new TransformStream({
      transform: (chunk, next) => counter.write(chunk).then(() => next.enqueue(chunk)),
      flush: () => counter.close(),
    });
    const [file] = await Promise.all([
      new Response(response.body?.pipeThrough(counted)).blob(),
      countItems(readable, (count) => report("transfer.exporting", count / events)),
    ]);
    // The GM hands this one out, and must not take her full archive for it.
    saveAs(`${table.view.table.name}${kind === "table" ? ` (${t("transfer.table_file")})` : ""}.tablee`, file);
  });

/** @param {Table} table */
export const exportCard = (table) => html`
  <section class="card transfer">
    <h2>${t("transfer.title")}</h2>
    <small>${t("transfer.about")}</small>
    <button ?disabled=${task.busy} @click=${() => download(table)}>${t("page.export")}</button>
    ${when(
      table.me?.role === "gm",
      () => html`
        <small>${t("transfer.about_table")}</small>
        <button ?disabled=${task.busy} @click=${() => (!table.view.maps || ask(t("transfer.shows_maps"))) && download(table, "table")}>${t("transfer.export_table")}</button>
        <small>${t("transfer.about_full")}</small>
        <button ?disabled=${task.busy} @click=${() => download(table, "full")}>${t("page.export_full")}</button>
        <a class="button" href=${addressOf(table.admission, { fork: 0 })}>${t("transfer.fork")}</a>
      `,
    )}
    ${task.draw()}
  </section>
`;
