// A part of the page that loads on first use: a file `<name>.later.js`, with the modules, words and styles that it imports.
import { html } from "./html.js";
import { t } from "./i18n.js";
import { addStyles, importFile, manifest, prefetch } from "./manifest.js";

/** @template Exports */
export class Later {
  /** What the file exports, once it has loaded. @type {Exports | undefined} */
  loaded;
  /** @type {Promise<Exports | undefined> | undefined} */
  #loading;
  #hasFailed = false;

  /** @param {string} name */
  constructor(name) {
    this.name = name;
  }

  /** Resolves to undefined if the file cannot be loaded. The next call then tries again. @param {() => void} [changed] */
  async load(changed) {
    this.loaded ??= await (this.#loading ??= this.#import().catch(() => undefined));
    [this.#loading, this.#hasFailed] = [undefined, !this.loaded];
    changed?.();
    return this.loaded;
  }

  /** Draws a card or a screen of that file, or else says that it is on its way. @param {() => void} changed @param {(exports: Exports) => unknown} draw */
  draw(changed, draw) {
    if (this.loaded) return draw(this.loaded);
    if (!this.#hasFailed) {
      this.load(changed);
      return html`<p class="screen waiting" role="status">${t("page.loading")}</p>`;
    }
    const retry = () => ((this.#hasFailed = false), changed());
    return html`<div class="card" role="alert"><p class="error">${t("page.unreachable")}</p><button @click=${retry}>${t("page.retry")}</button></div>`;
  }

  async #import() {
    // The files that it shares with other such parts are fetched first: a browser never retries an import that failed.
    const [own, ...shared] = manifest.later?.[this.name] ?? [];
    await Promise.all(shared.map(prefetch));
    const module = await importFile(own);
    if (module?.tableeStyle) await addStyles(module.tableeStyle);
    return module;
  }
}
