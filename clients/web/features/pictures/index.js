// Portraits, the emblem, sheet files and the invite's QR code.
import { html } from "../../lib/html.js";
import { sendPicture } from "./files.js";
import { messagePicture } from "./in-messages.js";
import { codeButton } from "./invite.js";
import { emblem, portrait, portraitTools } from "./portraits.js";
import { exportButton, gmImport, ownImport } from "./sheet-files.js";
import "./words.js";

/** @type {import("../../table/table.js").Feature} */
export const feature = {
  besideInvite: codeButton,
  situation: ownImport,
  portrait,
  emblem,
  sendPicture,
  sheet: (table, character) => html`<div class="row sheet-tools">${portraitTools(table, character)}${exportButton(table, character)}</div>`,
  overview: gmImport,
  afterLine: messagePicture,
};
