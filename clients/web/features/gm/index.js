// The scene, and a seat's change of role.
import { html, when } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { tags } from "../../ui/parts.js";
import { reloadOnRoleChange, roleButtons } from "./roles.js";
import { sceneBanner } from "./scene.js";
import "./words.js";

/** @import { Feature } from "../../table/types.js" */

/** @type {Feature} */
export const feature = {
  banner(table) {
    reloadOnRoleChange(table);
    return sceneBanner(table);
  },
  sheet: ({ view: { sitting } }, { id }) => when(sitting.apart[id], () => html`<p>${tags([t("scene.tag", { title: sitting.apart[id] })])}</p>`),
  seatTools: roleButtons,
};
