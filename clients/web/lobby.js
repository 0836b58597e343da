// The pages before a table: my tables, a new campaign, an invitation.
import { json, messageOf } from "./api.js";
import { hex, randomBytes } from "./bytes.js";
import { newsOf } from "./comfort/news.js";
import { FEATURES } from "./features.js";
import { switchLanguage, t } from "./i18n.js";
import { dice } from "./parts.js";
import { forget, isForgetful, recall, recallAll, remember } from "./storage.js";
import { themeSwitch } from "./theme.js";
import { html, nothing } from "./vendor/lit-html.js";

/** @import { Admission, KeptSeat, Values } from "./types.js" */

/** @param {Admission} admission */
const idOf = ({ campaign, seat }) => `${campaign}.${seat}`;

/** It holds the token only if nothing else can. @param {Admission} admission @param {Record<string, string | number>} screen what a feature's screen is asked for by */
export const addressOf = (admission, screen = {}) =>
  `#${new URLSearchParams({ ...(isForgetful() ? { token: admission.token } : { seat: idOf(admission) }), ...screen })}`;

/** @param {KeptSeat} seat @returns {string} its address */
export function keepSeat(seat) {
  remember(`seat ${idOf(seat)}`, seat);
  return addressOf(seat);
}

/** @param {string} id @returns {KeptSeat | undefined} */
export const keptSeat = (id) => recall(`seat ${id}`);

/** @returns {KeptSeat[]} */
export const keptSeats = () => recallAll("seat ");

/** @param {unknown} content */
const frame = (content) => html`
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
  const drop = () => dead && forget(`seat ${idOf(dead)}`);
  return frame(html`
    <p class="card" role="status">${message}</p>
    ${dead ? html`<p><a href="#" @click=${drop}>${t("page.forget_table")}</a></p>` : nothing}
  `);
}

/** A form that ends at a table. @param {() => void} draw @param {(values: Values) => Promise<KeptSeat>} admit */
function admissionForm(draw, admit) {
  const state = { busy: false, error: "" };
  /** @param {SubmitEvent} event */
  async function submit(event) {
    event.preventDefault();
    if (state.busy) return;
    const values = Object.fromEntries(new FormData(/** @type {HTMLFormElement} */ (event.target)));
    const { name: pressed, value } = /** @type {HTMLButtonElement} */ (event.submitter ?? {});
    Object.assign(state, { busy: true, error: "" });
    draw();
    try {
      const { campaign, seat, token, title, name } = await admit({ ...values, [pressed]: value });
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
      ${state.error ? html`<p class="error" role="alert">${state.error}</p>` : nothing}
    </form>
  `;
}

/** @param {string} name @param {string} label @param {number} longest */
const textInput = (name, label, longest) => html`
  <label class="field"><span>${t(label)}</span><input name=${name} maxlength=${longest} required /></label>
`;

/** @param {string} type @param {string} name @param {string} value @param {Values} rules @param {boolean} checked */
const described = (type, name, value, { title, about }, checked) => html`
  <label class="tick">
    <input type=${type} name=${name} value=${value} ?checked=${checked} />
    <span><strong>${title}</strong><small>${about}</small></span>
  </label>
`;

/** The guild game is the easiest to start with; a table with no rules comes last. @param {string} game */
const rank = (game) => Number(game === "free") - Number(game === "guild");

/** @param {() => void} draw */
export async function homePage(draw) {
  /** @type {{ games: Values[], addons: Values[] }} */
  const { games, addons } = await json("games");
  games.sort((a, b) => rank(a.game) - rank(b.game));
  const key = recall("admin key") ?? "";
  const luck = addons.find(({ addon }) => addon === "luck");
  const luckTick = luck ? described("checkbox", "luck", luck.addon, luck, false) : nothing;
  const keyInput = html`
    <details ?open=${!key}>
      <summary>${t("page.admin_key")}</summary>
      <input name="key" type="password" autocomplete="off" aria-label=${t("page.admin_key")} value=${key} required />
    </details>
  `;
  const campaignForm = admissionForm(draw, async ({ key, name, gm_name, game, luck }) => {
    const made = await json("campaigns", { bearer: key.trim(), body: { name, gm_name, game, luck: Boolean(luck) } });
    remember("admin key", key.trim());
    return { ...made, title: name, name: gm_name };
  });
  const creation = () =>
    campaignForm(html`
      <h2>${t("page.new_campaign")}</h2>
      ${textInput("name", "page.campaign_name", 120)} ${textInput("gm_name", "page.your_name", 60)}
      <fieldset class="field">
        <legend>${t("page.game")}</legend>
        ${games.map((game, index) => described("radio", "game", game.game, game, index === 0))}
      </fieldset>
      ${luckTick} ${keyInput}
      <button class="primary">${t("page.create")}</button>
    `);
  const demoForm = admissionForm(draw, async ({ game, role, luck }) => {
    const name = t("page.try_name", games.find((each) => each.game === game));
    const body = { name, game, role, luck: Boolean(luck), person: t("page.guest") };
    return { ...(await json("demos", { bearer: key, body })), title: name, name: body.person };
  });
  const demo = () =>
    demoForm(html`
      <h2>${t("page.try")}</h2>
      <small>${t("page.try_hint")}</small>
      <select name="role" aria-label=${t("page.try_as")}>
        ${["player", "gm"].map((role) => html`<option value=${role}>${t(`page.try_as.${role}`)}</option>`)}
      </select>
      ${luckTick}
      <div class="row">${games.map(({ game, title }) => html`<button name="game" value=${game}>${title}</button>`)}</div>
    `);
  const seats = keptSeats();
  /** @type {{ campaigns: Values[] }} */
  const { campaigns } = key ? await json("campaigns", { bearer: key }).catch(() => ({ campaigns: [] })) : { campaigns: [] };
  const recoveryForm = admissionForm(draw, async ({ campaign }) => {
    if (!confirm(t("page.recover_warning"))) throw new Error("");
    return { ...(await json(`campaigns/${campaign}/link`, { bearer: key, body: {} })), title: "", name: "" };
  });
  const recovery = () => html`
    <details ?hidden=${!campaigns.length}>
      <summary>${t("page.recover")}</summary>
      ${recoveryForm(campaigns.map(({ campaign, name }) => html`<button name="campaign" value=${campaign}>${name}</button>`))}
    </details>
  `;
  const cards = await Promise.all(FEATURES.map((each) => each.home?.(draw)));
  return () =>
    frame(html`
      ${seats.length
        ? html`<section class="card">
            <h2>${t("page.my_tables")}</h2>
            ${seats.map((seat) => html`<a class="button" href=${addressOf(seat)}><span><b>${seat.title}</b> · ${seat.name}</span> ${newsOf(seat, draw)}</a>`)}
          </section>`
        : nothing}
      ${key
        ? [creation(), demo(), recovery()]
        : html`<p>${t("page.need_link")}</p>
            <details><summary>${t("page.new_campaign")}</summary>${creation()}</details>`}
      ${cards.map((card) => card?.())}
    `);
}

/** @param {string} invite @param {() => void} draw */
export async function joinPage(invite, draw) {
  const table = await json("invite", { body: { invite } });
  const seats = keptSeats().filter((seat) => seat.campaign === table.campaign);
  const form = admissionForm(draw, async ({ name, role }) => {
    // Kept until an answer comes, so that trying again gives the same seat.
    const kept = `join key ${table.campaign}`;
    const key = recall(kept) ?? hex(randomBytes(16));
    remember(kept, key);
    const admission = await json("join", { body: { invite, name, role, key } });
    forget(kept);
    return { ...admission, title: table.name, name };
  });
  return () =>
    frame(
      form(html`
        <p class="muted">${t("page.invited")}</p>
        <h2>${table.name}</h2>
        ${seats.map((seat) => html`<a class="button primary" href=${addressOf(seat)}>${t("page.resume_as", { ...seat })}</a>`)}
        ${textInput("name", "page.your_name", 60)}
        <div class="row">
          <button class=${seats.length ? "" : "primary"} name="role" value="player">${t("page.join")}</button>
          <button class="quiet" name="role" value="spectator">${t("page.watch")}</button>
        </div>
      `),
    );
}
