// The screens outside a table: the home page, a plain message, and the frame and form that they share.
import { errorLine, html, nothing } from "../lib/html.js";
import { switchLanguage, t } from "../lib/i18n.js";
import { recall, remember } from "../lib/storage.js";
import { ask } from "../lib/taps.js";
import { cachedJson, json, messageOf } from "../net/api.js";
import { exchangeSeats } from "../net/cookie.js";
import { addressOf, forgetSeat, keepSeat, keptSeats } from "../net/kept-seats.js";
import { dice } from "../ui/parts.js";
import { themeSwitch } from "../ui/theme.js";

/** @import { Admission, Feature, KeptSeat, Values } from "../table/types.js" */

/** @param {unknown} content */
export const frame = (content) => html`
  <main class="lobby">
    <header class="felt">
      <p class="throw" aria-hidden="true">${dice([3, 7, 5, 20, 10], [], [4, 8, 6, 20, 12])}</p>
      <h1><a href="#">Tablée</a></h1>
      <p class="muted">${t("page.tagline")}</p>
    </header>
    ${content}
    <footer class="row"><button class="quiet" @click=${switchLanguage}>${t("page.other_language")}</button>${themeSwitch()}</footer>
  </main>
`;

/** @param {string} message @param {Admission} [dead] a seat that the server no longer accepts */
export function messagePage(message, dead) {
  /** @param {Event} event */
  async function drop(event) {
    event.preventDefault();
    if (!dead) return;
    await exchangeSeats([dead.token]);
    forgetSeat(dead);
    location.hash = "";
  }
  return frame(html`
    <p class="card" role="status">${message}</p>
    ${dead ? html`<p><a href="#" @click=${drop}>${t("page.forget_table")}</a></p>` : nothing}
  `);
}

/** A screen that did not open, as when there is no network. Her tables may still show their last story. @param {string} message */
export const failurePage = (message) =>
  frame(html`
    <p class="card" role="status">${message}</p>
    ${keptSeats().map((seat) => html`<a class="button" href=${addressOf(seat)}><span><b dir="auto">${seat.title}</b> · ${seat.name}</span></a>`)}
  `);

/** A form whose submission gets a seat, stores it and opens its table. @param {() => void} draw @param {(values: Values) => Promise<KeptSeat>} admit */
export function admissionForm(draw, admit) {
  const state = { busy: false, error: "" };
  /** @param {SubmitEvent} event */
  async function submit(event) {
    event.preventDefault();
    if (state.busy) return;
    const given = new FormData(/** @type {HTMLFormElement} */ (event.target));
    const { name: pressed, value } = /** @type {HTMLButtonElement} */ (event.submitter ?? {});
    Object.assign(state, { busy: true, error: "" });
    draw();
    try {
      const { campaign, seat, token, title, name } = await admit({ ...Object.fromEntries(given), addons: given.getAll("addons"), [pressed]: value });
      location.hash = keepSeat({ campaign, seat, token, title, name });
    } catch (error) {
      Object.assign(state, { busy: false, error: messageOf(error) });
      draw();
    }
  }
  /** @param {unknown} content */
  return (content) => html`
    <form class="card" @submit=${submit}>
      <fieldset ?disabled=${state.busy}>${content}</fieldset>
      ${errorLine(state.error)}
    </form>
  `;
}

/** @param {string} name @param {string} label @param {number} longest */
export const textInput = (name, label, longest) => html`
  <label class="field"><span>${t(label)}</span><input dir="auto" name=${name} maxlength=${longest} required /></label>
`;

/** The box for the admin key, folded if this browser has stored one. @param {string} key @param {unknown} [hint] */
export const adminKeyInput = (key, hint) => html`
  <details ?open=${!key}>
    <summary>${t("page.admin_key")}</summary>
    <input name="key" type="password" autocomplete="off" aria-label=${t("page.admin_key")} value=${key} required />${hint}
  </details>
`;

/** @param {string} type @param {string} name @param {string} value @param {Values} rules @param {boolean} checked */
const described = (type, name, value, { title, about }, checked) => html`
  <label class="tick">
    <input type=${type} name=${name} value=${value} ?checked=${checked} />
    <span><strong>${title}</strong><small>${about}</small></span>
  </label>
`;

/** @param {Feature[]} features @param {() => void} draw */
export async function homePage(features, draw) {
  /** @type {{ games: Values[], addons: Values[] }} */
  const { games, addons } = await cachedJson("games");
  games.sort((a, b) => a.order - b.order);
  const key = recall("admin key") ?? "";
  const addonTicks = addons.map((each) => described("checkbox", "addons", each.addon, each, false));
  const campaignForm = admissionForm(draw, async ({ key, name, gm_name, game, addons, adventure }) => {
    const made = await json("campaigns", { bearer: key.trim(), body: { name, gm_name, game, addons, adventure } });
    remember("admin key", key.trim());
    if (made.guide) remember(`guide ${made.campaign} ${made.seat}`, [made.guide]);
    return { ...made, title: name, name: gm_name };
  });
  let chosen = games[0];
  /** One at most can be ticked. @param {Event & { target: HTMLInputElement }} event */
  function choose({ target }) {
    if (target.name === "game") chosen = games.find(({ game }) => game === target.value) ?? chosen;
    for (const other of /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("[name=adventure]"))) other.checked &&= other === target;
    draw();
  }
  /** @param {Values} each */
  const adventureTick = (each) => described("checkbox", "adventure", each.adventure, { ...each, title: t("page.with_adventure", each) }, false);
  /** @param {Values} game */
  const gameTick = (game) => described("radio", "game", game.game, game, game === games[0]);
  const starters = games.filter(({ starter }) => starter);
  /** @param {Values[]} some */
  const demoButtons = (some) => html`<div class="row">${some.map(({ game, title }) => html`<button name="game" value=${game}>${title}</button>`)}</div>`;
  const creation = () =>
    campaignForm(html`
      <h2>${t("page.new_campaign")}</h2>
      ${textInput("name", "page.campaign_name", 120)} ${textInput("gm_name", "page.your_name", 60)}
      <fieldset class="field" @change=${choose}>
        <legend>${t("page.game")}</legend>
        ${games.filter(({ starter }) => !starter).map(gameTick)}
        <details><summary>${t("page.starters")}</summary><div class="field">${starters.map(gameTick)}</div></details>
        ${chosen.adventures.map(adventureTick)}
      </fieldset>
      ${addonTicks} ${adminKeyInput(key)}
      <button class="primary">${t("page.create")}</button>
    `);
  const demoForm = admissionForm(draw, async ({ game, role, addons }) => {
    const name = t("page.try_name", games.find((each) => each.game === game));
    const body = { name, game, role, addons, person: t("page.guest") };
    return { ...(await json("demos", { bearer: key, body })), title: name, name: body.person };
  });
  const demo = () =>
    demoForm(html`
      <h2>${t("page.try")}</h2>
      <small>${t("page.try_hint")}</small>
      <select name="role" aria-label=${t("page.try_as")}>
        ${["player", "gm"].map((role) => html`<option value=${role}>${t(`page.try_as.${role}`)}</option>`)}
      </select>
      ${addonTicks}
      ${demoButtons(games.filter(({ starter, blank }) => !starter && !blank))}
      <details><summary>${t("page.starters")}</summary>${demoButtons(starters)}</details>
    `);
  const seats = keptSeats();
  /** @type {{ campaigns?: Values[], gm?: Values, failing?: number, error?: string }} */
  const listed = key ? await json("campaigns", { bearer: key }).catch((error) => ({ error: messageOf(error) })) : {};
  // Those of other GMs' links are on the host's page.
  const campaigns = (listed.campaigns ?? []).filter(({ gm }) => !gm);
  const hosting = () => html`
    ${errorLine(listed.error ?? (listed.failing && t("page.host_failing")))}
    <a class="button" href="#host" ?hidden=${listed.error}>${listed.gm ? t("page.gm_link", listed.gm) : t("page.host")}</a>
  `;
  const recoveryForm = admissionForm(draw, async ({ campaign }) => {
    if (!ask(t("page.recover_warning"))) throw new Error("");
    return { ...(await json(`campaigns/${campaign}/link`, { bearer: key, body: {} })), title: "", name: "" };
  });
  // A browser that has none of their seats has most often come by a tunnel's new address.
  const recovery = () => html`
    <details ?hidden=${!campaigns.length} ?open=${!seats.some((seat) => campaigns.some(({ campaign }) => campaign === seat.campaign))}>
      <summary>${t("page.recover")}</summary>
      ${recoveryForm(campaigns.map(({ campaign, name }) => html`<button name="campaign" value=${campaign}>${name}</button>`))}
    </details>
  `;
  const cards = features.map((each) => each.home?.(draw));
  return () =>
    frame(html`
      ${seats.length
        ? html`<section class="card">
            <h2>${t("page.my_tables")}</h2>
            ${seats.map((seat) => html`<a class="button" href=${addressOf(seat)}><span><b dir="auto">${seat.title}</b> · ${seat.name}</span> ${features.map((each) => each.seatNews?.(seat, draw))}</a>`)}
          </section>`
        : nothing}
      ${key
        ? [recovery(), hosting(), creation(), demo()]
        : html`<p>${t("page.need_link")}</p>
            <details><summary>${t("page.new_campaign")}</summary>${creation()}</details>`}
      ${cards.map((card) => card?.())}
    `);
}
