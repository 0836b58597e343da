// The page of an invite: taking a seat, or asking for one's old seat back.
import { hex, randomBytes } from "../../lib/bytes.js";
import { html, when } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { forget, recall, remember } from "../../lib/storage.js";
import { json } from "../../net/api.js";
import { deadTokens, exchangeSeats } from "../../net/cookie.js";
import { addressOf, keptSeats } from "../../net/kept-seats.js";
import { admissionForm, frame, textInput } from "../../screens/lobby.js";
import { codeCard, seats } from "./index.js";

/** @import { Seat, Values } from "../../types.js" */

/** @param {string} invite @param {() => void} draw */
export async function joinPage(invite, draw) {
  const [table] = await Promise.all([json("invite", { body: { invite } }), exchangeSeats()]);
  const own = keptSeats().filter(({ campaign, token }) => campaign === table.campaign && !deadTokens.has(token));
  const [claimName, keyName] = [`claim ${table.campaign}`, `join key ${table.campaign}`];
  /** The seat that has the name which she typed, until she says whether it is hers. @type {{ seat: Seat, typed: Values } | undefined} */
  let namesake;
  /** @type {(() => unknown) | undefined} */
  let claimCard;

  /** @param {Seat} seat */
  function claim({ id, name, role }) {
    remember(claimName, { invite, seat: id, name, role, title: table.name, key: hex(randomBytes(16)) });
    namesake = claimCard = undefined;
    draw();
  }

  const form = admissionForm(draw, async (values) => {
    const { name, role } = namesake?.typed ?? values;
    // Store the join key until an answer comes, so that a retry gets the same seat.
    const key = recall(keyName) ?? hex(randomBytes(16));
    remember(keyName, key);
    const answer = await json("join", { body: { invite, name, role, key, if_new: !namesake } });
    forget(keyName);
    if (!answer.namesake) return { ...answer, title: table.name, name };
    const held = own.find(({ seat }) => seat === answer.namesake.id);
    if (held) return held;
    namesake = { seat: answer.namesake, typed: values };
    setTimeout(() => document.querySelector("form button")?.closest("button")?.focus());
    // An error with no message frees the form, and shows nothing.
    throw new Error("");
  });

  /** @param {Seat} seat */
  const question = (seat) => html`
    <p role="alert">${t("seats.namesake", { ...seat })}</p>
    <button type="button" class="primary" @click=${() => claim(seat)}>${t("seats.it_is_me")}</button>
    <button>${t("seats.not_me")}</button>
  `;
  const newcomer = () => html`
    ${own.map((seat) => html`<a class="button primary" href=${addressOf(seat)}>${t("page.resume_as", { ...seat })}</a>`)}
    ${textInput("name", "page.your_name", 60)}
    <div class="row">
      <button class=${own.length ? "" : "primary"} name="role" value="player">${t("page.join")}</button>
      <button class="quiet" name="role" value="spectator">${t("page.watch")}</button>
    </div>
  `;
  /** @type {Seat[]} */
  const others = table.seats.filter((/** @type {Seat} */ { id }) => !own.some(({ seat }) => seat === id));
  const names = () => html`
    <section class="card">
      <h2>${t("seats.had_one")}</h2>
      <small>${t("seats.pick")}</small>
      <div class="row">${others.map((seat) => html`<button dir="auto" @click=${() => claim(seat)}>${seat.name}</button>`)}</div>
    </section>
  `;
  const code = codeCard(draw);
  const heading = html`<p class="muted">${t("page.invited")}</p><h2 dir="auto">${table.name}</h2>`;
  return () =>
    frame(
      recall(claimName)
        ? [seats.draw(draw, ({ waitForAnswer }) => (claimCard ??= waitForAnswer(claimName, invite, draw))()), code()]
        : [form([heading, namesake ? question(namesake.seat) : newcomer()]), when(others.length && !namesake, names), code()],
    );
}
