// The pages before a table: my tables, a new campaign, an invitation.
import { json, messageOf } from "./api.js";
import { switchLanguage, t } from "./i18n.js";
import { forget, recall, recallAll, remember } from "./storage.js";
import { html, nothing } from "./vendor/lit-html.js";

/** @import { Admission, KeptSeat, Values } from "./types.js" */

/** @param {Admission} admission */
const idOf = ({ campaign, seat }) => `${campaign}.${seat}`;

/** @param {Admission} admission */
const addressOf = (admission) => `#seat=${idOf(admission)}`;

/** @param {KeptSeat} seat @returns {string} its address, which holds no secret */
export function keepSeat(seat) {
  remember(`seat ${idOf(seat)}`, seat);
  return addressOf(seat);
}

/** @param {string} id @returns {KeptSeat | undefined} */
export const keptSeat = (id) => recall(`seat ${id}`);

/** @returns {KeptSeat[]} */
const keptSeats = () => recallAll("seat ");

/** @param {unknown} content */
const frame = (content) => html`
  <main class="lobby">
    <h1><a href="#"><img src="icon.svg" alt="" width="36" height="36" /> Tablée</a></h1>
    <p class="muted">${t("page.tagline")}</p>
    ${content}
    <button class="quiet" @click=${switchLanguage}>${t("page.other_language")}</button>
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
    const role = event.submitter?.dataset.role;
    Object.assign(state, { busy: true, error: "" });
    draw();
    try {
      const { campaign, seat, token, title, name } = await admit({ ...values, role });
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

/** @param {() => void} draw */
export async function homePage(draw) {
  /** @type {{ games: Values[] }} */
  const { games } = await json("games");
  games.sort((a, b) => Number(a.game === "free") - Number(b.game === "free"));
  const key = recall("admin key") ?? "";
  const form = admissionForm(draw, async ({ key, name, gm_name, game }) => {
    const made = await json("campaigns", { bearer: key.trim(), body: { name, gm_name, game } });
    remember("admin key", key.trim());
    return { ...made, title: name, name: gm_name };
  });
  const creation = () =>
    form(html`
      <h2>${t("page.new_campaign")}</h2>
      ${textInput("name", "page.campaign_name", 120)} ${textInput("gm_name", "page.your_name", 60)}
      <fieldset class="field">
        <legend>${t("page.game")}</legend>
        ${games.map(
          ({ game, title, about }, index) => html`
            <label class="tick">
              <input type="radio" name="game" value=${game} ?checked=${index === 0} />
              <span><strong>${title}</strong><small>${about}</small></span>
            </label>
          `,
        )}
      </fieldset>
      <details ?open=${!key}>
        <summary>${t("page.admin_key")}</summary>
        <input name="key" type="password" autocomplete="off" aria-label=${t("page.admin_key")} value=${key} required />
      </details>
      <button class="primary">${t("page.create")}</button>
    `);
  const seats = keptSeats();
  return () =>
    frame(html`
      ${seats.length
        ? html`<section class="card">
            <h2>${t("page.my_tables")}</h2>
            ${seats.map((seat) => html`<a class="button" href=${addressOf(seat)}>${seat.title} · ${seat.name}</a>`)}
          </section>`
        : nothing}
      ${key
        ? creation()
        : html`<p>${t("page.need_link")}</p>
            <details><summary>${t("page.new_campaign")}</summary>${creation()}</details>`}
    `);
}

/** @param {string} invite @param {() => void} draw */
export async function joinPage(invite, draw) {
  const table = await json("invite", { body: { invite } });
  const seats = keptSeats().filter((seat) => seat.campaign === table.campaign);
  const form = admissionForm(draw, async ({ name, role }) => ({
    ...(await json("join", { body: { invite, name, role } })),
    title: table.name,
    name,
  }));
  return () =>
    frame(
      form(html`
        <p class="muted">${t("page.invited")}</p>
        <h2>${table.name}</h2>
        ${seats.map((seat) => html`<a class="button primary" href=${addressOf(seat)}>${t("page.resume_as", { ...seat })}</a>`)}
        ${textInput("name", "page.your_name", 60)}
        <div class="row">
          <button class=${seats.length ? "" : "primary"} data-role="player">${t("page.join")}</button>
          <button class="quiet" data-role="spectator">${t("page.watch")}</button>
        </div>
      `),
    );
}
