// The luck report: for each seat and die, a histogram against expectation and what the test makes of it.
import { html, when } from "../../lib/html.js";
import { language, t } from "../../lib/i18n.js";
import { tags } from "../../ui/parts.js";

/** @import { Table, Values } from "../../table/types.js" */

const number = new Intl.NumberFormat(language, { maximumFractionDigits: 1 });
const short = new Intl.NumberFormat(language, { notation: "compact" });

/** @param {Values} bar */
const facesOf = ({ from, to }) => (from === to ? String(from).replace("-", "−") : `${from}–${to}`);

/** @param {Values[]} bars */
function histogram(bars) {
  const top = 1.03 * Math.max(...bars.flatMap(({ seen, expected }) => [seen, expected]));
  /** @param {Values} bar */
  const column = (bar) => {
    const said = t("disputes.bar", { faces: facesOf(bar), seen: bar.seen, expected: number.format(bar.expected) });
    return html`
      <li title=${said}>
        <svg viewBox="0 0 1 1" preserveAspectRatio="none" role="img" aria-label=${said}>
          <rect x="0.12" width="0.76" y=${1 - bar.seen / top} height=${bar.seen / top} />
          <path d="M0 ${1 - bar.expected / top}h1" />
        </svg>
        <span aria-hidden="true">${bar.from === bar.to ? facesOf(bar) : `≤${short.format(bar.to)}`}</span>
      </li>
    `;
  };
  return html`<ol class="histogram">${bars.map(column)}</ol>`;
}

/** @param {Values} die */
const series = ({ sides, label, figures, bars, verdict, text }) => html`
  <div class="series" data-sides=${sides} data-verdict=${verdict}>
    <h3>${label}</h3>
    <small>${figures}</small> ${histogram(bars)}
    <p>${text}</p>
  </div>
`;

/** @param {Table} _table @param {Values} report */
export const luckReport = (_table, report) => html`
  <section class="card" data-verdict=${report.verdict}>
    <p><strong>${report.text}</strong></p>
    <p>${tags(report.notes)}</p>
    ${when(report.seats.length, () => html`<small>${t("disputes.legend")}</small>`)}
  </section>
  ${report.seats.map(
    (/** @type {Values} */ { seat, name, notes, dice }) => html`
      <section class="card" data-seat=${seat}>
        <h2>${name}</h2>
        <p>${tags(notes)}</p>
        ${when(dice.length, () => html`<div class="all-series">${dice.map(series)}</div>`)}
      </section>
    `,
  )}
  <p><small>${report.method}</small></p>
`;
