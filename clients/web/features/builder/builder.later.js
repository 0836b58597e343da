// The builder's screen: what to begin from, the forms beside the trial, the game's file, and handing the rules to the table.
import { saveAs } from "../../lib/download.js";
import { errorLine, html, when } from "../../lib/html.js";
import { addWords, t } from "../../lib/i18n.js";
import { ask } from "../../lib/taps.js";
import { cachedJson } from "../../net/api.js";
import { addressOf } from "../../net/kept-seats.js";
import { icon } from "../../ui/parts.js";
import "./builder.css";
import { Draft } from "./draft.js";
import { Editor } from "./editor.js";
import { TABS } from "./parts.js";
import { trialOdds, trialPanel } from "./trial.js";
import { WORDS } from "./words.js";

/** @import { Table, Values } from "../../table/types.js" */
/** @typedef {{ draft: Draft, editor: Editor, starters?: Values[], isChoosing?: boolean, isTrying?: boolean }} Builder */

addWords(WORDS);

/** @type {WeakMap<Table, Builder>} */
const builders = new WeakMap();

/** @param {Builder} builder @param {() => Promise<Values>} read */
const beginFrom = (builder, read) =>
  builder.draft.attempt(async () => {
    builder.draft.replace(await read());
    Object.assign(builder, { isChoosing: false, editor: new Editor(builder.draft) });
  });

/** @param {Builder} builder */
function beginnings(builder) {
  const { draft, starters } = builder;
  if (!starters) {
    builder.starters = [];
    draft.attempt(async () => (builder.starters = (await cachedJson("games")).games.filter((/** @type {Values} */ each) => each.starter)));
  }
  /** @param {Event & { target: HTMLInputElement }} event */
  function open({ target }) {
    const [file] = target.files ?? [];
    if (!file) return;
    beginFrom(builder, async () => {
      const { definition, mistakes } = await draft.call("definitions/read", file).finally(() => (target.value = ""));
      if (!definition) throw new Error(mistakes[0].message);
      return definition;
    });
  }
  /** @param {string} title @param {string} about @param {() => Promise<Values>} read */
  const choice = (title, about, read) => html`<button ?disabled=${draft.isLoading} @click=${() => beginFrom(builder, read)}>${title} <small>${about}</small></button>`;
  return html`
    <main class="screen">
      <h2>${t("builder.begin")}</h2>
      ${when(draft.game, () => html`<p>${t("builder.replaces")} <button class="quiet" @click=${() => ((builder.isChoosing = false), draft.table.changed())}>${t("builder.keep")}</button></p>`)}
      <div class="others">
        ${choice(t("builder.nothing"), t("builder.nothing.hint"), async () => ({ format: "tablee.game", name: draft.table.view.table.name.slice(0, 60) }))}
        ${starters?.map(({ game, title, about }) => choice(title, about, () => draft.call(`definitions/starters/${game}`)))}
      </div>
      <label class="field"><span>${t("builder.import")}</span><input type="file" @change=${open} /></label>
    </main>
  `;
}

/** @param {Draft} draft */
function exportFile({ game = {}, tried, mistakes, isChecking, error }) {
  // The checked one has every id, and none of the boxes that were left empty.
  const definition = mistakes.length || isChecking || error ? game : (tried?.definition ?? game);
  saveAs(`${game.name || "game"}.json`, new Blob([`${JSON.stringify(definition, null, 2)}\n`], { type: "application/json" }));
}

/** @param {Builder} builder */
function play(builder) {
  const { draft } = builder;
  const { played } = draft;
  if (draft.base !== played && !ask(t("builder.overwrites"))) return;
  draft.attempt(async () => {
    await draft.call(`definition?rules=${played}`, draft.game).catch((error) => {
      // Her edits may have come back to the rules as they are.
      if (error.code !== "custom.unchanged") throw error;
    });
    draft.discard();
    location.hash = addressOf(draft.table.admission);
  });
}

/** @param {Builder} builder */
function gameTools(builder) {
  const { draft } = builder;
  return html`
    <div class="row">
      <button @click=${() => exportFile(draft)}>${t("builder.export")}</button>
      <button @click=${() => ((builder.isChoosing = true), draft.table.changed())}>${t("builder.begin_again")}</button>
      ${when(draft.base !== undefined, () => html`<button @click=${() => ask(t("page.confirm", { action: t("builder.discard") })) && draft.discard()}>${t("builder.discard")}</button>`)}
    </div>
  `;
}

const formulaHelp = () => html`
  <details class="formulas">
    <summary>${t("builder.formulas")}</summary>
    <dl>${t("builder.formulas.examples").split("\n").map((line) => html`<dt><code>${line.split("|")[0]}</code></dt><dd>${line.split("|")[1]}</dd>`)}</dl>
  </details>
`;

/** @param {Builder} builder */
function workspace(builder) {
  const { draft, editor, isTrying } = builder;
  const [first] = draft.mistakes;
  /** @param {Partial<Builder>} more */
  const change = (more) => (Object.assign(builder, more), draft.table.changed());
  /** @param {[string, string[]]} tab */
  const tab = ([name, keys]) => html`
    <button aria-current=${editor.tab === name} @click=${() => ((editor.tab = name), change({ isTrying: false }))}>
      ${t(`builder.tab.${name}`)}${when(keys.some((key) => editor.mistakesIn([key]).length), () => html`<span class="error" role="img" aria-label=${t("builder.to_mend")}> ●</span>`)}
    </button>
  `;
  const mistake = () => html`
    <button class="first-mistake" @click=${() => (change({ isTrying: false }), editor.show(first.path))}>
      ${t("builder.mistakes", { count: draft.mistakes.length })} <u>${first.place || first.message}</u>
    </button>
  `;
  return html`
    <nav>${Object.entries(TABS).map(tab)}</nav>
    <main class="forms">${editor.draw()} ${editor.tab === "game" ? gameTools(builder) : formulaHelp()}</main>
    <aside class="trial" tabindex="0" aria-label=${t("builder.preview")}>${trialPanel(draft, editor.tab === "rolls")}</aside>
    <footer>
      <div class="state" role="status">
        ${first ? mistake() : editor.tab === "rolls" && draft.tried?.trial ? trialOdds(draft) : html`<small>${t(draft.base === undefined ? "builder.same" : draft.played ? "builder.kept_values" : "builder.saved")}</small>`}
      </div>
      <button class="preview" @click=${() => change({ isTrying: !isTrying })}>${t(isTrying ? "builder.edit" : "builder.preview")}</button>
      <button class="primary" ?disabled=${Boolean(first) || draft.base === undefined || draft.isLoading} @click=${() => play(builder)}>${t("builder.play")}</button>
    </footer>
  `;
}

/** @param {Table} table */
export function builderScreen(table) {
  if (!table.view.offers.some(({ command }) => command === "custom.define")) return undefined;
  if (!builders.has(table)) {
    const draft = new Draft(table);
    builders.set(table, { draft, editor: new Editor(draft) });
  }
  const builder = /** @type {Builder} */ (builders.get(table));
  const { draft } = builder;
  draft.follow();
  const isWaiting = !draft.game && draft.played && !draft.error;
  return html`
    <div class="builder ${builder.isTrying ? "trying" : ""}" aria-busy=${draft.isChecking || draft.isLoading}>
      <header>
        <a class="button" href=${addressOf(table.admission)}>← ${t("builder.back")}</a>
        <h1 dir="auto">${draft.game?.name || t("builder.title")}</h1>
        <button class="icon-button" data-repeats aria-label=${t("builder.undo")} title=${t("builder.undo")} ?disabled=${!draft.canUndo} @click=${() => draft.undo()}>${icon("undo")}</button>
        ${errorLine(draft.error)}
      </header>
      ${isWaiting ? html`<p class="screen waiting" role="status">${t("page.loading")}</p>` : draft.game && !builder.isChoosing ? workspace(builder) : beginnings(builder)}
    </div>
  `;
}
