// The HTTP API. A failure is an Error whose message can be shown as it is.
import { decode } from "@msgpack/msgpack";
import { language, t } from "../lib/i18n.js";
import { manifest } from "../lib/manifest.js";

/** @param {string} path @param {{ bearer?: string, body?: unknown }} options */
export async function call(path, { bearer, body } = {}) {
  const headers = { "accept-language": language, ...(bearer && { authorization: `Bearer ${bearer}` }) };
  const request = body ? { method: "POST", headers, body: body instanceof Blob ? body : JSON.stringify(body) } : { headers };
  const response = await fetch(`api/${path}`, request).catch(() => {
    throw new Error(t("page.unreachable"));
  });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({ message: t("page.unreachable") }));
  throw new Error(refusal.message);
}

/** @param {Parameters<typeof call>} request @returns {Promise<any>} */
export const json = async (...request) => (await call(...request)).json();

/** Fetches JSON that changes only with the server's build. The URL names the build, so the browser may cache it. @param {string} path @param {string[][]} query */
export const cachedJson = (path, query = []) => json(`${path}?${new URLSearchParams([...query, ["build", manifest.build ?? ""]])}`);

/** Calls a route that answers in msgpack, as those with records do. @param {Parameters<typeof call>} request @returns {Promise<any>} */
export const packed = async (...request) => decode(new Uint8Array(await (await call(...request)).arrayBuffer()));

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
