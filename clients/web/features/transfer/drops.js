// An archive that is dropped on the page goes to its check.
import { archives } from "../archives.js";

/** @import { Table } from "../../table/types.js" */

/** The table that was drawn last. @type {Table | undefined} */
let drawn;

/** Has files that are dropped on this table's page checked. It draws nothing. @param {Table} table */
export function takeDrops(table) {
  if (!drawn) {
    /** @param {DragEvent} event */
    const isOurs = ({ dataTransfer, target }) =>
      dataTransfer?.types.includes("Files") && document.querySelector(".table #archives") && !(target instanceof HTMLInputElement && target.type === "file");
    addEventListener("dragover", (event) => isOurs(event) && event.preventDefault());
    addEventListener("drop", async (event) => {
      const [file, table] = [event.dataTransfer?.files[0], drawn];
      if (!file || !table || !isOurs(event)) return;
      event.preventDefault();
      const loaded = await archives.load(table.changed);
      if (table.panel !== "archives" && !/\.tablee$/i.test(file.name) && !(await loaded?.isArchive(file))) return;
      table.panel = "archives";
      table.changed();
      loaded?.verify(table, file);
    });
  }
  drawn = table.live ?? table;
}
