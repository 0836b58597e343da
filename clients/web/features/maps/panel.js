// What surrounds a map: its tools above, the buttons that zoom it, and the bar of the tool in hand below.
import { errorLine, html, when } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { offerOf } from "../../ui/offers.js";

/** @import { Board, Tool } from "./board.js" */

/** @param {string} path */
const sign = (path) => html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${path} /></svg>`;

/** @param {string} name @param {string} path @param {() => void} act */
const viewButton = (name, path, act) => html`<button class=${name} data-repeats aria-label=${t(`map.${name}`)} title=${t(`map.${name}`)} @click=${act}>${sign(path)}</button>`;

/** @param {Board} board @param {Tool} tool */
function toolButton(board, tool) {
  const label = t(`map.tool.${tool.name}`);
  /** @param {MouseEvent} click */
  function choose({ detail }) {
    board.use(tool === board.tool ? board.tools[0] : tool);
    // From the keyboard, the arrows come next.
    if (!detail && board.tool?.tap) board.stage.element.focus();
  }
  return html`<button aria-pressed=${tool === board.tool} aria-label=${label} title=${label} @click=${choose}>${sign(tool.icon)}</button>`;
}

/** How much of a narrow screen the map takes, or on a wide one whether it has the play panel's place too. @param {Board} board @param {string} size */
function resize({ element }, size) {
  element.dataset.size = element.dataset.size === size ? "" : size;
}

/** @param {Board} board */
export function panel(board) {
  const { stage, tool, table, plan } = board;
  const tools = board.tools.filter(({ needs }) => !needs || (offerOf(table, needs) && (needs === "move_token" || board.isEditable)));
  /** @param {number} steps */
  const zoom = (steps) => ((board.isFollowing = false), stage.zoom(steps));
  const isAllFog = plan && board.isMasked && !plan.lifted.rows.length;
  return html`
    ${board.showing.banner}
    ${when(
      tool,
      () => html`<div class="map-top">
        <div class="map-tools" role="group" aria-label=${t("map.tools")}>${tools.map((each) => toolButton(board, each))}</div>
        <button class="unfold quiet" @click=${() => resize(board, "folded")}>${t("map.unfold")}</button>
        ${viewButton("fold", "M5 15l7-7 7 7", () => resize(board, "folded"))}
        ${viewButton("enlarge", "M14 4h6v6M20 4l-6 6M10 20H4v-6M4 20l6-6", () => resize(board, "full"))}
      </div>`,
    )}
    <div class="map-view">
      ${stage.element}
      <div class="map-zoom">
        ${viewButton("closer", "M5 12h14M12 5v14", () => zoom(1))} ${viewButton("further", "M5 12h14", () => zoom(-1))}
        ${viewButton("fit", "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5", () => ((board.isFollowing = !tool), board.fit()))}
      </div>
      ${when(board.failure || !plan || isAllFog, () => html`<div class="map-message">${board.failure ? errorLine(board.failure) : t(plan ? "map.all_fog" : "page.loading")}</div>`)}
      ${when(plan && tool?.cover, () => html`<div class="map-cover">${tool?.cover?.(board)}</div>`)}
      <div class="map-bar">${plan && tool?.bar?.(board)}</div>
    </div>
  `;
}
