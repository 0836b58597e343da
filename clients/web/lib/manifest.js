// The manifest, which clients/page.py writes into the HTML: the page's build, and the files that load on demand.

/** @type {{ build?: string, language?: string, ed25519?: string, later?: Record<string, string[]>, games: Record<string, string> }} */
export const manifest = JSON.parse(document.getElementById("manifest")?.textContent ?? "");

export const ICON = document.querySelector("link[rel=icon]")?.getAttribute("href") ?? "";

const IMPORT_ATTEMPTS = 3;

/** Brings a file into the browser's cache. Rejects if the network fails. @param {string} path */
export async function prefetch(path) {
  const response = await fetch(path);
  await response.blob();
  if (!response.ok && response.status !== 404) throw new Error(response.statusText);
}

/** Adds a module's styles. As a link, since the security policy forbids <style>, and iOS 15 cannot construct a sheet. @param {string} css */
export async function addStyles(css, className = "") {
  const href = URL.createObjectURL(new Blob([css], { type: "text/css;charset=utf-8" }));
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", className, href });
  await new Promise((resolve) => {
    link.onload = link.onerror = resolve;
    document.head.append(link);
  });
}

/**
 * Imports a module that the manifest lists. Rejects if the network fails, so that the caller can try again.
 * @param {string | undefined} path @param {number} attempt @returns {Promise<any>} undefined if the module is missing or broken
 */
export async function importFile(path, attempt = 1) {
  if (!path) return undefined;
  // Fetch into the cache first: import() reports a network failure with a TypeError, as a broken module may.
  if (!path.startsWith("data:")) await prefetch(path);
  // A file that was not cached is requested again here. Each attempt has its own URL, since a browser remembers a failed one.
  return import(new URL(`${path}#${attempt}`, document.baseURI).href).catch((error) => {
    if (error instanceof TypeError && attempt < IMPORT_ATTEMPTS) return importFile(path, attempt + 1);
    console.error(`Cannot load ${path.slice(0, 80)}:`, error);
  });
}
