// The controls of a replay, for fingers and for the keyboard.
import { html, when } from "../../lib/html.js";
import { language, t } from "../../lib/i18n.js";
import { SPEEDS } from "./player.js";
import { clock } from "./words.js";

/** @import { Player } from "./player.js" */
/** @import { Frame } from "./types.js" */

const SIGNS = {
  previous_roll: "M11 7l-5 5 5 5M18 7l-5 5 5 5",
  previous: "M14.5 7l-5 5 5 5",
  play: "M8 5l11 7-11 7z",
  pause: "M7 5h3v14H7zM14 5h3v14h-3z",
  next: "M9.5 7l5 5-5 5",
  next_roll: "M6 7l5 5-5 5M13 7l5 5-5 5",
  bookmark: "M7 4h10v16l-5-4-5 4z",
  fork: "M12 21v-8L6 7V3M12 13l6-6V3",
  back: "M19 12H5M11 6l-6 6 6 6",
};
const LONGEST_LABEL = 70;

/** @param {keyof typeof SIGNS} name */
export const sign = (name) => html`<svg class="replay-sign" viewBox="0 0 24 24" aria-hidden="true"><path d=${SIGNS[name]} /></svg>`;

/** @param {Frame} frame */
const isRoll = (frame) => frame.roll;

/** @param {Player} player @param {number} change */
const shiftSpeed = (player, change) => player.setSpeed(SPEEDS[SPEEDS.indexOf(player.speed) + change] ?? player.speed);

/** @type {Record<string, (player: Player) => void>} */
const KEYS = {
  " ": (player) => player.toggle(),
  ArrowLeft: (player) => player.step(-1),
  ArrowRight: (player) => player.step(1),
  "Shift+ArrowLeft": (player) => player.step(-1, isRoll),
  "Shift+ArrowRight": (player) => player.step(1, isRoll),
  Home: (player) => player.seek(player.evening.first),
  End: (player) => player.seek(player.evening.last),
  "+": (player) => shiftSpeed(player, 1),
  "-": (player) => shiftSpeed(player, -1),
};

/** @param {Player} player @param {KeyboardEvent} event */
export function pressed(player, event) {
  const { key, shiftKey, target } = event;
  const takesKeys = `select, textarea, input:not([type=range])${key === " " ? ", button, summary" : ""}`;
  if (event.ctrlKey || event.metaKey || event.altKey || (target instanceof Element && target.matches(takesKeys))) return;
  const action = (shiftKey && KEYS[`Shift+${key}`]) || KEYS[key];
  if (!action) return;
  event.preventDefault();
  action(player);
}

/** @param {Event} event */
export const valueOf = ({ target }) => /** @type {HTMLInputElement} */ (target).value;

/** @param {Player} player */
function jumps(player) {
  const { evening, source, frames } = player;
  const marks = source.bookmarks.filter(({ seq }) => seq >= evening.first && seq <= evening.last).sort((a, b) => a.seq - b.seq);
  const rolls = frames.filter(isRoll).map(({ seq, at, roll }) => ({ seq, name: `${clock.format(at)} ${roll}` }));
  /** @param {{ seq: number, name: string }} place */
  const option = ({ seq, name }) =>
    html`<option value=${seq} .selected=${seq === player.seq}>${name.length > LONGEST_LABEL ? `${name.slice(0, LONGEST_LABEL)}…` : name}</option>`;
  /** @param {Event} event */
  const jump = (event) => valueOf(event) && ((player.playing = false), player.seek(Number(valueOf(event))));
  return html`
    <select class="jump" aria-label=${t("replay.jump")} ?disabled=${!marks.length && !rolls.length} @change=${jump}>
      <option value="" .selected=${![...marks, ...rolls].some(({ seq }) => seq === player.seq)}>${t("replay.jump")}</option>
      ${when(marks.length, () => html`<optgroup label=${t("replay.bookmarks")}>${marks.map(option)}</optgroup>`)}
      ${when(rolls.length, () => html`<optgroup label=${t("replay.rolls")}>${rolls.map(option)}</optgroup>`)}
    </select>
  `;
}

/** @param {Player} player @param {unknown} tools what only a page with a server can offer */
export function scrubber(player, tools) {
  const { evening, frame, playing } = player;
  const time = frame ? clock.format(frame.at) : "…";
  /** @param {keyof typeof SIGNS} name @param {string} label @param {string} keys @param {string} look */
  const button = (name, label, keys, look = "") =>
    html`<button class=${look} aria-label=${label} title=${label} aria-keyshortcuts=${keys === " " ? "Space" : keys} @click=${() => KEYS[keys](player)}>${sign(name)}</button>`;
  return html`
    <section class="scrubber" aria-label=${t("replay.controls")}>
      <div class="track">
        <input
          type="range"
          aria-label=${t("replay.position")}
          aria-valuetext=${time}
          min=${evening.first}
          max=${evening.last}
          .value=${String(player.seq)}
          @input=${(/** @type {Event} */ event) => player.seek(Number(valueOf(event)))}
        />
        <time>${time}</time>
      </div>
      <div class="transport">
        ${button("previous_roll", t("replay.previous_roll"), "Shift+ArrowLeft")} ${button("previous", t("replay.previous"), "ArrowLeft")}
        ${button(playing ? "pause" : "play", playing ? t("replay.pause") : t("replay.play"), " ", "primary")}
        ${button("next", t("replay.next"), "ArrowRight")} ${button("next_roll", t("replay.next_roll"), "Shift+ArrowRight")}
        <select aria-label=${t("replay.speed")} @change=${(/** @type {Event} */ event) => player.setSpeed(Number(valueOf(event)))}>
          ${SPEEDS.map((speed) => html`<option value=${speed} .selected=${speed === player.speed}>×${speed.toLocaleString(language)}</option>`)}
        </select>
      </div>
      <div class="tools">${jumps(player)} ${tools}</div>
    </section>
  `;
}
