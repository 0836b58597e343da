// Draws the fields that an offer describes, and reads a draft back into arguments.
import { html, live, nothing, repeat, when } from "../lib/html.js";
import { find, t, term } from "../lib/i18n.js";
import { number } from "./parts.js";

/** @import { Field, Values } from "../types.js" */
/** @typedef {(value: any) => void} Setter */
/** @typedef {Event & { target: HTMLInputElement }} Edit */
/**
 * @typedef {object} Setting
 * @property {string} command
 * @property {string} name the field's label, in plain words
 * @property {boolean} [compact] menus and plain boxes, to fit on a row
 * @property {boolean} [brief] an optional remark has its label inside its box
 * @property {(field: string, option: string) => unknown} [note]
 */
/** @typedef {(field: Field, label: unknown, value: any, set: Setter, setting: Setting) => unknown} Drawer */

// The prefix of a user's own answer, so that it never matches an option while half typed. The server trims it.
const OWN_WORDS = " ";
// The limit on options drawn as buttons, which is what fits a phone. A longer list is a menu.
const MOST_PILLS = 7;

/** @param {Field} field */
const listed = (field) => (field.options ?? []).map((option) => option.value);

/** @param {{ value: string, label: string | null }} option */
export const optionLabel = ({ value, label }) => label ?? term(value);

/** @param {string} command @param {{name: string, label?: string}} field */
export const fieldName = (command, { name, label }) => label ?? find(`field.${command}.${name}`, `field.${name}`) ?? name.replaceAll("_", " ");

/** The texts that were typed into a field, and not chosen. @param {Field} field @param {any} value @returns {string[]} */
export function typedIn(field, value) {
  if (field.kind === "rows" && Array.isArray(value)) return value.flatMap((row) => (field.fields ?? []).flatMap((each) => typedIn(each, row[each.name])));
  const isTyped = field.kind === "text" || (field.other && !listed(field).includes(value));
  return isTyped && value?.trim() ? [value.trim()] : [];
}

/** A field's value, for a sentence. It is empty for no answer. @param {Field} field @param {any} value @returns {string} */
export function inWords(field, value) {
  if (field.kind === "flag") return value ? "✓" : "";
  if (field.kind === "number") return value === undefined ? "" : number(value);
  const chosen = field.options?.filter((option) => [value].flat().includes(option.value)) ?? [];
  return [...chosen.map(optionLabel), ...typedIn(field, value)].join(", ");
}

/** What the field holds now: the draft, less whatever is no longer on offer. @param {Field} field @param {any} drafted @returns {any} */
function valueOf(field, drafted) {
  const value = drafted ?? field.default;
  const offered = listed(field);
  const stillOffered = () => (value ?? []).filter((/** @type {string} */ each) => offered.includes(each));
  switch (field.kind) {
    case "choice":
      return field.other || offered.includes(value) ? value : undefined;
    case "choices":
      return stillOffered();
    case "order":
      return [...new Set([...stillOffered(), ...offered])];
    case "rows":
      return value ?? Array.from({ length: field.least ?? 0 }, () => ({}));
    default:
      return value;
  }
}

/** @param {Field[]} fields @param {Values} draft @returns {Values} */
export function argumentsOf(fields, draft) {
  const entries = fields.map((field) => {
    const value = valueOf(field, draft[field.name]);
    if (field.kind === "rows") return [field.name, value.map((/** @type {Values} */ row) => argumentsOf(field.fields ?? [], row))];
    if (field.kind === "number") return [field.name, value === "" || value === undefined ? undefined : Number(value)];
    return [field.name, field.kind === "choice" ? value || undefined : value];
  });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** @param {unknown} label @param {unknown} control */
const labelled = (label, control) => html`<label class="field"><span>${label}</span>${control}</label>`;

/** @param {unknown} label @param {unknown} content */
const group = (label, content) => html`<fieldset class="field"><legend>${label}</legend>${content}</fieldset>`;

/** @param {unknown} label @param {boolean} checked @param {Setter} set */
export const tick = (label, checked, set) => html`
  <label class="tick">
    <input type="checkbox" .checked=${live(checked)} @change=${(/** @type {Edit} */ edit) => set(edit.target.checked)} />
    <span>${label}</span>
  </label>
`;

/** @param {Setter} set */
const typed = (set) => (/** @type {Edit} */ edit) => set(edit.target.value);

/** A radio group drawn as a row of buttons. @param {Field} field @param {unknown} label @param {string} name @param {[unknown, unknown][]} options @param {unknown} value @param {Setter} set */
function pills(field, label, name, options, value, set) {
  /** @param {[unknown, unknown]} option */
  const pill = ([each, text]) => html`
    <label class="pill">
      <input type="radio" name=${field.name} ?required=${!field.optional} .checked=${live(String(each) === String(value))} @change=${() => set(each)} />
      <span>${text}</span>
    </label>
  `;
  return html`
    <div class="field ${field.kind === "number" && options.length < 5 && name.length < 16 ? "counted" : ""}" role="radiogroup" aria-label=${name} data-field=${field.name}>
      <span>${label}</span>
      <div class="pills ${field.kind === "number" ? "numbers" : ""}">${repeat(options, ([each]) => each, pill)}</div>
    </div>
  `;
}

/** @type {Drawer} */
function drawNumber(field, label, value = "", set, { name, compact }) {
  const { least = -Infinity, most = Infinity } = field;
  const input = html`
    <input type="number" aria-label=${name} min=${field.least} max=${field.most} ?required=${!field.optional} .value=${live(String(value))} @input=${typed(set)} />
  `;
  if (compact) return labelled(label, input);
  if (!field.optional && most - least < MOST_PILLS) {
    const values = Array.from({ length: most - least + 1 }, (_, at) => least + at);
    return pills(field, label, name, values.map((each) => [each, number(each)]), value, set);
  }
  /** A − or + button. It is left out of the tab order, since the arrow keys do the same. @param {number} change @param {string} sign @param {string} title */
  const step = (change, sign, title) => html`
    <button type="button" tabindex="-1" aria-label=${title} @click=${() => set(Math.min(most, Math.max(least, Number(value) + change)))}>${sign}</button>
  `;
  return html`<div class="field counted"><span>${label}</span><div class="stepper">${step(-1, "−", t("page.less"))}${input}${step(1, "+", t("page.plus"))}</div></div>`;
}

/** @type {Record<Field["kind"], Drawer>} */
const DRAWERS = {
  // No maxlength: a browser would cut pasted text short without a word, where the server explains.
  text(field, label, value = "", set, { command, name, brief }) {
    const example = find(`placeholder.${command}.${field.name}`) ?? field.examples?.[0];
    const isRemark = brief && field.optional && !example;
    const placeholder = isRemark ? `${name} (${t("page.optional")})` : (example ?? nothing);
    const box = field.lines
      ? html`<textarea dir="auto" rows="2" ?required=${!field.optional} placeholder=${placeholder} .value=${live(value)} @input=${typed(set)}></textarea>`
      : html`<input dir="auto" ?required=${!field.optional} autocomplete="off" placeholder=${placeholder} .value=${live(value)} @input=${typed(set)} />`;
    return isRemark ? html`<label class="field"><span class="sr-only">${name}</span>${box}</label>` : labelled(label, box);
  },

  number: drawNumber,

  flag: (_, label, value, set) => tick(label, Boolean(value), set),

  choice(field, label, value = "", set, { name, compact, note }) {
    const hint = when(find(`hint.${value}`), () => html`<small>${find(`hint.${value}`)}</small>`);
    if (!compact && !field.other && listed(field).length < MOST_PILLS) {
      /** @type {[unknown, unknown][]} */
      const few = (field.options ?? []).map((option) => [option.value, html`${optionLabel(option)} ${note?.(field.name, option.value)}`]);
      return html`${pills(field, label, name, field.optional ? [["", t("page.none")], ...few] : few, value, set)} ${hint}`;
    }
    const own = Boolean(field.other && value && !listed(field).includes(value));
    const options = [
      ...(field.optional || field.default === undefined || !value ? [["", t("page.none")]] : []),
      ...(field.options ?? []).map((option) => [option.value, optionLabel(option)]),
      ...(field.other ? [[OWN_WORDS, t("page.other")]] : []),
    ];
    const select = html`
      <select ?required=${!field.optional} @change=${typed(set)}>
        ${repeat(options, ([each]) => each, ([each, text]) => html`<option value=${each} .selected=${live(each === (own ? OWN_WORDS : value))}>${text}</option>`)}
      </select>
    `;
    const ownWords = () => html`
      <input dir="auto" required aria-label=${t("page.other")} .value=${live(value.replace(/^ /, ""))} @input=${typed((text) => set(OWN_WORDS + text))} />
    `;
    return html`${labelled(label, select)} ${when(own, ownWords)} ${hint}`;
  },

  choices(field, label, /** @type {string[]} */ value, set) {
    const { options = [] } = field;
    /** @param {{ value: string, label: string | null }} option */
    const box = (option) =>
      tick(optionLabel(option), value.includes(option.value), (on) => set(on ? [...value, option.value] : value.filter((each) => each !== option.value)));
    return options.length ? group(label, html`<div class="row">${repeat(options, (option) => option.value, box)}</div>`) : nothing;
  },

  order(field, label, /** @type {string[]} */ value, set) {
    const names = new Map(field.options?.map((option) => [option.value, optionLabel(option)]));
    /** @param {number} index */
    const raise = (index) => set([...value.slice(0, index - 1), value[index], value[index - 1], ...value.slice(index + 1)]);
    const rows = value.map(
      (each, index) => html`
        <li>
          <span>${index + 1}. ${names.get(each)}</span>
          <button type="button" ?disabled=${!index} aria-label=${t("page.move_up", { name: names.get(each) })} @click=${() => raise(index)}>↑</button>
        </li>
      `,
    );
    return group(label, html`<ol class="ordering">${rows}</ol>`);
  },

  rows(field, label, /** @type {Values[]} */ value, set, { command }) {
    /** @param {Values} row @param {number} index */
    const drawRow = (row, index) => html`
      <div class="subform ${(field.fields ?? []).length < 3 ? "short" : ""}">
        ${drawFields(command, field.fields ?? [], row, (name, inner) => set(value.map((each) => (each === row ? { ...row, [name]: inner } : each))), {
          compact: true,
        })}
        ${when(
          value.length > (field.least ?? 0),
          () => html`<button type="button" class="quiet" @click=${() => set(value.filter((_, at) => at !== index))}>${t("page.remove_row")}</button>`,
        )}
      </div>
    `;
    const add = () => html`<button type="button" @click=${() => set([...value, {}])}>${t("page.add_row")}</button>`;
    return group(label, html`${value.map(drawRow)} ${when(value.length < (field.most ?? 0), add)}`);
  },
};

/** @param {string} command @param {Field[]} fields @param {Values} draft @param {(name: string, value: any) => void} set @param {Partial<Setting>} setting */
export function drawFields(command, fields, draft, set, setting = {}) {
  // Keyed, so that a field keeps its focus when one before it comes or goes.
  const inputs = repeat(fields, ({ name }) => name, (field) => {
    const name = fieldName(command, field);
    const label = field.optional ? html`${name} <small>${t("page.optional")}</small>` : name;
    return DRAWERS[field.kind](field, label, valueOf(field, draft[field.name]), (value) => set(field.name, value), { ...setting, command, name });
  });
  return [inputs];
}
