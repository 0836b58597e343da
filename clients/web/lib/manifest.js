// The manifest, which clients/page.py writes into the HTML: the page's build, and the files that load on demand.

/** @type {{ build?: string, language?: string, ed25519?: string, games: Record<string, string> }} */
export const manifest = JSON.parse(document.getElementById("manifest")?.textContent ?? "");

export const ICON = document.querySelector("link[rel=icon]")?.getAttribute("href") ?? "";

/**
 * Imports a module that the manifest lists. Rejects if the network fails, so that the caller can try again.
 * @param {string | undefined} path @returns {Promise<any>} undefined if the module is missing or broken
 */
export async function importFile(path) {
  if (!path) return undefined;
  // Fetch into the cache first: import() reports a network failure like a broken module, and may never retry it.
  if (!path.startsWith("data:")) {
    const response = await fetch(path);
    await response.blob();
    if (!response.ok && response.status !== 404) throw new Error(response.statusText);
  }
  return import(new URL(path, document.baseURI).href).catch((error) => console.error(`Cannot load ${path.slice(0, 80)}:`, error));
}
