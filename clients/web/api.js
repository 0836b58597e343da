// The HTTP API. A failure is an Error whose message can be shown as it is.
import { language, t } from "./i18n.js";
import { decode } from "./vendor/msgpack.js";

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

/** For answers that hold records. @param {Parameters<typeof call>} request @returns {Promise<any>} */
export const packed = async (...request) => decode(new Uint8Array(await (await call(...request)).arrayBuffer()));

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
