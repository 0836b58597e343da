// The GM's form for an evening's title and summary. What she types stays a draft until the server has taken it.
import { html, live, when } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { offerOf, sendCommand } from "../../ui/offers.js";

/** @import { Table } from "../../table/types.js" */
/** @import { Evening } from "./types.js" */

/** @param {Table} table @param {Evening} evening */
export function titleForm(table, { first, title, summary }) {
  const form = `evening ${first}`;
  const values = { title, summary, ...table.drafts.of(form) };
  /** @param {Event & { target: HTMLInputElement }} edit */
  const typed = ({ target }) => table.drafts.set(form, target.name, target.value);
  /** @param {Event & { target: HTMLFormElement }} event */
  async function submit(event) {
    event.preventDefault();
    if (!(await sendCommand(table, "title_evening", { title, summary, ...table.drafts.of(form), seq: first }))) return;
    table.drafts.clear(form);
    event.target.closest("details")?.removeAttribute("open");
  }
  return when(
    offerOf(table, "title_evening"),
    () => html`<details>
      <summary>${t("command.title_evening")}</summary>
      <form @submit=${submit} @input=${typed}>
        <label class="field"><span>${t("field.title")}</span><input dir="auto" name="title" maxlength="80" autocomplete="off" .value=${live(values.title)} /></label>
        <label class="field"><span>${t("field.title_evening.summary")}</span><textarea dir="auto" name="summary" rows="3" .value=${live(values.summary)}></textarea></label>
        <button class="primary">${t("replay.save")}</button>
      </form>
    </details>`,
  );
}
