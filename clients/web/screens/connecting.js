// The screen shown until the server has answered. If that takes long, it says why.
import { t } from "../lib/i18n.js";
import { whyStillConnecting } from "../net/diagnosis.js";
import { messagePage } from "./lobby.js";

const PATIENCE_MS = 3_000;
const AGAIN_MS = 10_000;

/** Returns the screen. It looks for a cause only while it is being drawn. @param {() => void} draw */
export function connectingPage(draw) {
  let cause = "";
  let isDue = false;
  /** @param {number} delay */
  const lookAfter = (delay) =>
    setTimeout(() => {
      isDue = true;
      draw();
    }, delay);
  async function look() {
    isDue = false;
    cause = await whyStillConnecting();
    lookAfter(AGAIN_MS);
    draw();
  }
  lookAfter(PATIENCE_MS);
  /** @param {(cause: string) => unknown} [instead] a better screen, if there is one */
  return (instead) => {
    if (isDue) look();
    return instead?.(cause) ?? messagePage(cause || t("page.connecting"));
  };
}
