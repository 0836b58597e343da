// The HTTP API. A failure is an Error whose message can be shown as it is, with the refusal's `code`.
import { decode } from "../lib/msgpack.js";
import { language, t } from "../lib/i18n.js";
import { manifest } from "../lib/manifest.js";

/** The campaign on screen. Each request names it, so that a balancer can choose the server that holds it. */
export const route = { campaign: "" };

/** @param {string} [bearer] */
export const headersFor = (bearer) => ({ "accept-language": language, "tablee-campaign": route.campaign, ...(bearer && { authorization: `Bearer ${bearer}` }) });

/** @param {string} path @param {{ bearer?: string, body?: unknown, method?: string }} options */
export async function call(path, { bearer, body, method } = {}) {
  const headers = headersFor(bearer);
  const request = body ? { method: "POST", headers, body: body instanceof Blob ? body : JSON.stringify(body) } : { method, headers };
  const response = await fetch(`api/${path}`, request).catch(() => {
    throw new Error(t("page.unreachable"));
  });
  if (response.ok) return response;
  const { code } = await response.clone().json().catch(() => ({}));
  throw Object.assign(new Error(await refusalIn(response)), { code });
}

/** The words for an answer that is a proxy's own, and not the server's. @param {number} status */
export const proxyRefusal = (status) => t(status === 413 ? "page.proxy_size" : status >= 500 ? "page.unreachable" : "page.proxy_answer", { status });

/** The message of a refusal. @param {Response} response @returns {Promise<string>} */
export const refusalIn = async (response) => (await response.json().catch(() => undefined))?.message ?? proxyRefusal(response.status);

/** @param {Parameters<typeof call>} request @returns {Promise<any>} */
export async function json(...request) {
  const response = await call(...request);
  // A Wi-Fi's login page, or a site's catch-all, answers 200 too.
  return response.json().catch((error) => {
    throw new Error(error.name === "SyntaxError" ? proxyRefusal(response.status) : t("page.unreachable"));
  });
}

/** Fetches JSON that changes only with the server's build. The URL names the build, so the browser may cache it. @param {string} path @param {string[][]} query */
export const cachedJson = (path, query = []) => json(`${path}?${new URLSearchParams([...query, ["build", manifest.build ?? ""]])}`);

/** Calls a route that answers in msgpack, as those with records do. @param {Parameters<typeof call>} request @returns {Promise<any>} */
export const packed = async (...request) => decode(new Uint8Array(await (await call(...request)).arrayBuffer()));

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
