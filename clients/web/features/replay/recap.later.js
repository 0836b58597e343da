// The screen with the recap.
import { html, when } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { messageOf } from "../../net/api.js";
import { addressOf } from "../../net/kept-seats.js";
import { lightMarkdown } from "../../ui/markdown.js";
import { fetchRecap, forgetMissed, isEmpty } from "./recap.js";
import "./recap-screen-words.js";

/** @import { Table } from "../../table/types.js" */
/** @import { Recap, RecapLine } from "./types.js" */

/** @type {{ hash: string, recap?: Recap, failure?: string } | undefined} */
let shown;

addEventListener("hashchange", () => shown?.hash !== location.hash && (shown = undefined));

/** @param {Table} table @param {Recap} recap */
function recapSections(table, recap) {
  if (isEmpty(recap)) return html`<p>${t("recap.nothing")}</p>`;
  /** @param {number} seq */
  const momentOf = (seq) => addressOf(table.admission, { replay: "", at: String(seq) });
  /** A message may hold links of its own, so its link to the replay comes after it. @param {RecapLine} line */
  const words = ({ seq, type, text }) =>
    type === "said"
      ? html`<span class="words">${lightMarkdown([text])} <a href=${momentOf(seq)}>${t("recap.see")}</a></span>`
      : html`<a class="words" href=${momentOf(seq)}>${text}</a>`;
  /** @param {string} title @param {RecapLine[]} lines @param {string[]} first */
  const part = (title, lines, first = []) =>
    when(
      lines.length || first.length,
      () => html`
        <section class="card">
          <h2>${title}</h2>
          <ul>
            ${first.map((text) => html`<li><b>${text}</b></li>`)} ${lines.map((line) => html`<li>${words(line)}<small>${line.note}</small></li>`)}
          </ul>
        </section>
      `,
    );
  const leftOut = Object.entries(recap.left_out_by_kind).flatMap(([kind, count]) => (count ? t(`recap.left_out.${kind}`, { count }) : []));
  return html`
    <p class="muted">${t("recap.counts", { messages: recap.messages, rolls: recap.rolls })}</p>
    ${when(leftOut.length, () => html`<p class="left-out muted">${t("recap.left_out", { counts: leftOut.join(" · ") })}</p>`)}
    ${when(recap.partial, () => html`<p class="waiting">${t("recap.partial")}</p>`)}
    ${part(t("recap.story"), recap.happened.filter(({ first }) => first))} ${part(t("recap.to_me"), recap.to_me)}
    ${part(t("recap.mine"), recap.mine, recap.stress)} ${part(t("recap.happened"), recap.happened.filter(({ first }) => !first))}
    <a class="button" href=${momentOf(recap.after + 1)}>${t("recap.replay")}</a>
  `;
}

/** @param {Table} table @param {URLSearchParams} address */
export function recapScreen(table, address) {
  if (shown?.hash !== location.hash) {
    /** @type {typeof shown & {}} */
    const asked = (shown = { hash: location.hash });
    fetchRecap(table, address.get("recap") ?? "")
      .then((recap) => ((asked.recap = recap), shown === asked && forgetMissed(table, recap.after)), (error) => (asked.failure = messageOf(error)))
      .then(table.changed);
  }
  return html`
    <main class="screen recap">
      <h1>${t("recap.title")}</h1>
      ${shown.recap ? recapSections(table, shown.recap) : html`<p role="status">${shown.failure ?? t("page.loading")}</p>`}
      <a class="button primary" href=${addressOf(table.admission)}>${t("page.back")}</a>
    </main>
  `;
}
