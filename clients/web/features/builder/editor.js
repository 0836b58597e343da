// A definition as forms: parts within lists within parts, each mistake beside its value.
import { html, nothing, when } from "../../lib/html.js";
import { find, t } from "../../lib/i18n.js";
import { icon } from "../../ui/parts.js";
import { CONTROLS, idOf } from "./controls.js";
import { put } from "./draft.js";
import { PARTS, TABS, controlOf, isNamed, isPart, kindOf, partsIn, placeAt, valueAt } from "./parts.js";
import { rename } from "./renaming.js";
import { neededBy, templatesOf } from "./templates.js";

/** @import { Values } from "../../types.js" */
/** @import { Draft, Mistake } from "./draft.js" */
/** @import { Path } from "./parts.js" */

/** Parts so small that all those of a list are open at once. */
const SMALL = ["Option", "TableRow", "Cost", "MoreDice"];
/** The kinds that can take over one another's values. */
const COUNTED = ["number", "gauge", "track"];
/** By control, what a key holds as it is added. @type {Values} */
const EMPTY = { tick: true, either: true, part: {}, list: [], references: [], lines: [], answers: {} };

/** @param {Path} path @param {Path} start */
const startsWith = (path, start) => start.every((each, at) => path[at] === each);

/** A key's label or hint: its own for this part, or else the usual one. @param {string} type @param {string} name */
const wordsFor = (type, name, ending = "") => (find(`builder.${type}.${name}`) ? find(`builder.${type}.${name}${ending}`) : find(`builder.key.${name}${ending}`));

/** A line that tells a closed part from the others. @param {string} type @param {Values} part @returns {unknown[]} */
function summaryOf(type, part) {
  const dice = (/** @type {Values} */ { count, sides, faces }) => [count || 1, faces?.length || sides || 6].map((each) => (/^\w{1,3}$/.test(each) ? each : `(${each})`)).join("d");
  if (type === "Effect") return [part.field || part.roll || part.table || part.say, [part.add && `+ ${part.add}`.replace(/^\+ [-−]/, "− "), part.when].filter(Boolean).join(" · ")];
  if (type === "Roll" || type === "Group") return [part.name, (type === "Roll" ? partsIn(part.dice) : [part]).map(dice).join(", ")];
  if (type === "Outcome") return [part.name, part.when || t("builder.otherwise")];
  return [part.name, "kind" in PARTS[type] ? [find(`builder.kind.${kindOf(part)}`), part.section].filter(Boolean).join(" · ") : (part.formula ?? part.when)];
}

export class Editor {
  tab = "sheet";
  /** By list, the index of its open part. @type {Map<string, number>} */
  #open = new Map();
  /** The part whose menu of other keys is open. */
  #menu = "";

  /** @param {Draft} draft */
  constructor(draft) {
    this.draft = draft;
  }

  get #game() {
    return this.draft.game ?? {};
  }

  /** Opens all that hides a value, and gives it the focus. @param {Path} path */
  show(path) {
    this.tab = Object.entries(TABS).find(([, keys]) => keys.includes(String(path[0])))?.[0] ?? "game";
    for (const [at, step] of path.entries()) if (typeof step === "number") this.#unfold(path.slice(0, at), step);
    this.draft.table.changed();
    queueMicrotask(() => {
      const nearest = path.map((_, at) => document.querySelector(`[data-at="${CSS.escape(idOf(path.slice(0, at + 1)))}"]`)).findLast(Boolean);
      const input = /** @type {HTMLElement | null | undefined} */ (nearest?.querySelector("input, select, textarea") ?? nearest?.querySelector("button"));
      input?.focus({ preventScroll: true });
      (input ?? nearest)?.scrollIntoView({ block: "center" });
    });
  }

  /** The trial follows the roll that she opens. @param {Path} list @param {number} index */
  #unfold(list, index) {
    const { draft } = this;
    this.#open.set(list.join(), index);
    if (list.join() !== "rolls" || index < 0 || index === draft.trial.roll) return;
    draft.trial = { ...draft.trial, roll: index, answers: {} };
    draft.check();
  }

  /** @param {Path} start */
  mistakesIn(start) {
    return this.draft.mistakes.filter(({ path }) => startsWith(path, start));
  }

  draw() {
    return this.#part("Definition", [], TABS[/** @type {"game"} */ (this.tab)]);
  }

  /** @param {Mistake} mistake */
  #mistake({ path, code, message, at }) {
    const value = valueAt(this.#game, path);
    const isStray = code === "unknown_key" || (["with", "sheet"].includes(String(path.at(-2))) && typeof path.at(-1) === "string");
    return html`
      <p class="error">
        ${when(at && typeof value === "string" && at < value.length, () => html`<code>${value.slice(0, at)}<mark>${value.slice(at)}</mark></code> `)}${message}
        ${when(isStray, () => html`<button type="button" class="quiet" @click=${() => this.draft.set(path, undefined)}>${t("page.remove_row")}</button>`)}
      </p>
    `;
  }

  /** @param {string} type @param {Path} path @param {string[]} names @param {unknown} tools @returns {unknown} */
  #part(type, path, names = Object.keys(PARTS[type]), tools = nothing) {
    const [keys, place] = [PARTS[type], placeAt(this.#game, path)];
    /** @param {string} name */
    function isFilled(name) {
      // An id is of no use to her until she asks for it.
      return name !== "id" && (place.part[name] ?? null) !== null;
    }
    const meant = names.filter((name) => (keys[name].when?.(place) ?? true) || isFilled(name));
    /** @param {string} name */
    const isDrawn = (name) => {
      const { usual } = keys[name];
      const isAskedFor = name === "id" && this.#open.has([...path, name].join());
      return (typeof usual === "function" ? usual(place) : usual) || isFilled(name) || isAskedFor || this.mistakesIn([...path, name]).length > 0;
    };
    const others = meant.filter((name) => !isDrawn(name));
    /** @param {string} name */
    const add = (name) => {
      if (name === "id") this.#open.set([...path, name].join(), 0);
      else this.draft.set([...path, name], structuredClone(EMPTY[controlOf(keys[name], place)] ?? ""));
      this.#menu = "";
      this.show([...path, name]);
    };
    const isMenuOpen = !path.length || this.#menu === idOf(path);
    const toggle = () => ((this.#menu = isMenuOpen ? "" : idOf(path)), this.draft.table.changed());
    /** @param {string} name */
    const offer = (name) => html`<button type="button" @click=${() => add(name)}>+ ${wordsFor(type, name)} <small>${wordsFor(type, name, ".hint")}</small></button>`;
    const own = this.mistakesIn(path).filter((each) => !Object.hasOwn(keys, each.path[path.length] ?? ""));
    return html`
      <div class="inputs" data-part=${type}>${meant.map((name) => when(isDrawn(name), () => this.#key(type, path, name)))}</div>
      ${own.map((each) => this.#mistake(each))}
      <div class="row tools">${when(others.length && path.length, () => html`<button type="button" class="quiet" aria-expanded=${isMenuOpen} @click=${toggle}>${t("builder.more")}</button>`)}${tools}</div>
      ${when(isMenuOpen && others.length, () => html`<div class="others">${others.map(offer)}</div>`)}
    `;
  }

  /** @param {string} type @param {Path} holder @param {string} name */
  #key(type, holder, name) {
    const { draft } = this;
    const [key, path, place] = [PARTS[type][name], [...holder, name], placeAt(this.#game, holder)];
    const [control, value, label] = [controlOf(key, place), place.part[name], wordsFor(type, name) ?? name];
    const hint = when(wordsFor(type, name, ".hint"), () => html`<small>${wordsFor(type, name, ".hint")}</small>`);
    const mistakes = this.mistakesIn(path).filter((each) => !key.of || each.path.length === path.length);
    /** @param {any} given */
    const set = (given) => {
      if (name === "name" && isPart(valueAt(this.#game, holder))) draft.edit((game) => rename(game, holder, given), path.join(), true);
      else if (name === "kind") draft.edit((game) => changeKind(game, type, holder, given));
      else draft.set(path, given);
    };
    const body = () => {
      if (control === "list") return html`<h3>${label}</h3>${hint}${this.#list(key.of ?? "", path)}`;
      const common = { draft, path, key, place, label, value, set, isWrong: mistakes.length > 0 };
      if (control !== "part") return [CONTROLS[control](common), hint];
      const onOff = CONTROLS.tick({ ...common, value: isPart(value), set: (on) => set(on ? {} : undefined) });
      return [onOff, hint, when(isPart(value), () => html`<div class="inner">${this.#part(key.of ?? "", path)}</div>`)];
    };
    const errors = (control === "part" && isPart(value) ? [] : mistakes).map((each) => this.#mistake(each));
    return html`<div class="key" data-at=${idOf(path)} data-key=${name} data-control=${control}>${body()}${errors}</div>`;
  }

  /** @param {string} type @param {Path} path */
  #list(type, path) {
    const { draft } = this;
    const found = valueAt(this.#game, path);
    /** @type {any[]} */
    const parts = Array.isArray(found) ? found : [];
    /** @param {(parts: any[], game: Values) => void} change @param {number} opened */
    const edit = (change, opened) => {
      draft.edit((game) => {
        const copy = [...parts];
        change(copy, game);
        put(game, path, copy);
      });
      this.#unfold(path, opened);
    };
    /** @param {Values} part @param {number} at */
    const insert = (part, at) => (edit((all) => all.splice(at, 0, part), at), this.show([...path, at]));
    // The last outcome takes every other case, so a new one goes before it.
    const end = type === "Outcome" && parts.length && !parts.at(-1)?.when ? parts.length - 1 : parts.length;
    /** @param {any} held @param {number} at */
    const item = (held, at) => {
      const [own, part] = [[...path, at], isPart(held) ? held : {}];
      const [title, detail] = summaryOf(type, part);
      const name = String(title || t("builder.unnamed"));
      /** @param {number} to */
      const move = (to) => edit((all) => all.splice(to, 0, ...all.splice(at, 1)), to);
      const remove = () => edit((all, game) => (dropFromExamples(game, own), all.splice(at, 1)), -1);
      const copy = () => insert({ ...structuredClone(part), ...("name" in PARTS[type] && { name: "", id: undefined }) }, at + 1);
      const tools = html`
        <button type="button" class="icon-button" data-repeats aria-label=${t("page.move_up", { name })} ?disabled=${!at} @click=${() => move(at - 1)}>↑</button>
        <button type="button" class="icon-button" data-repeats aria-label=${t("builder.move_down", { name })} ?disabled=${at === parts.length - 1} @click=${() => move(at + 1)}>↓</button>
        ${when(!SMALL.includes(type), () => html`<button type="button" class="quiet" @click=${copy}>${t("builder.copy")}</button>`)}
        <button type="button" class="quiet" @click=${remove}>${t("page.remove_row")}</button>
      `;
      if (SMALL.includes(type)) return html`<li class="small" data-at=${idOf(own)}>${this.#part(type, own, undefined, tools)}</li>`;
      const isOpen = this.#open.get(path.join()) === at;
      /** @param {Event & { currentTarget: HTMLElement }} click */
      const toggle = ({ currentTarget }) => {
        this.#unfold(path, isOpen ? -1 : at);
        draft.table.changed();
        queueMicrotask(() => currentTarget.scrollIntoView({ block: "nearest" }));
      };
      return html`
        <li class=${isOpen ? "open" : ""} data-at=${idOf(own)}>
          <button type="button" class="heading" aria-expanded=${isOpen} @click=${toggle}>
            <b>${name}</b> <small>${String(detail ?? "")}</small>${when(this.mistakesIn(own).length, () => html`<span class="error">${t("builder.to_mend")}</span>`)}${icon("down")}
          </button>
          ${when(isOpen, () => this.#part(type, own, undefined, tools))}
        </li>
      `;
    };
    const templates = templatesOf(type, placeAt(this.#game, path.slice(0, -1)), partsIn(parts));
    return html`
      <ul class="parts">${parts.map(item)}</ul>
      <div class="row adding">${templates.map(([words, part]) => html`<button type="button" @click=${() => insert(part, end)}>+ ${words}</button>`)}</div>
      ${when(type === "TableRow", () => this.#pasting(path))}
    `;
  }

  /** @param {Path} path a table's rows */
  #pasting(path) {
    const { draft } = this;
    /** @param {Event & { target: HTMLTextAreaElement }} event */
    const read = ({ target }) =>
      draft.attempt(async () => {
        const { rows } = await draft.call("tables/read", { text: target.value });
        /** @param {Values} row */
        const asRow = ({ low, text }) => ({ from: low, ...(/^[-+]?\d+$/.test(text) ? { value: Number(text) } : { text }) });
        draft.edit((game) => put(game, path, rows.map(asRow)));
        target.value = "";
      });
    return html`<textarea rows="1" aria-label=${t("builder.paste")} placeholder=${t("builder.paste")} @change=${read}></textarea>`;
  }
}

/** Drops the keys that the new kind has no use for. @param {Values} game @param {string} type @param {Path} path @param {string} kind */
function changeKind(game, type, path, kind) {
  if (![kind, kindOf(placeAt(game, path).part)].every((each) => COUNTED.includes(each))) dropFromExamples(game, path);
  put(game, [...path, "kind"], kind);
  const place = placeAt(game, path);
  for (const [name, { when: isMeant }] of Object.entries(PARTS[type])) {
    if (isMeant?.(place) === false || (name === "default" && !COUNTED.includes(kind))) delete place.part[name];
  }
  for (const [name, value] of Object.entries(neededBy(kind))) place.part[name] ||= value;
}

/** Takes a field of the sheet, or a column of one, out of the example characters. @param {Values} game @param {Path} path */
function dropFromExamples(game, path) {
  const [field, part] = [valueAt(game, path.slice(0, 2)), valueAt(game, path)];
  if (path[0] !== "sheet" || path.at(-2) === "options" || !isPart(part)) return;
  /** @param {Values} values @param {Values} named */
  const keysFor = (values, named) => Object.keys(values).filter((key) => isNamed(named, key));
  for (const sheet of partsIn(partsIn(game.examples).map((each) => each.sheet))) {
    const holders = part === field ? [sheet] : partsIn(...keysFor(sheet, field).map((key) => sheet[key]));
    for (const values of holders) for (const key of keysFor(values, part)) delete values[key];
  }
}
