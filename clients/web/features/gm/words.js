// The texts of scenes and roles.
import { addWords } from "../../lib/i18n.js";

addWords({
  "scene.main": ["Scène principale", "Main scene"],
  "scene.apart": ["À part ({title}) : {names}", "Apart ({title}): {names}"],
  "scene.tag": ["À part : {title}", "Apart: {title}"],
  "role.make.gm": ["Nommer arbitre", "Make GM"],
  "role.make.player": ["Faire jouer", "Make a player"],
  "role.make.spectator": ["Faire regarder seulement", "Make a spectator"],
  "role.confirm.gm": ["{name} verra tout ce qui est réservé à l’arbitre, passé compris, et aura les mêmes pouvoirs que vous. Continuer ?", "{name} will see all that is for the GM, the past included, and have the same powers as you. Go on?"],
  "role.confirm.player": ["{name} aura une place de joueuse. Continuer ?", "{name} will have a player’s seat. Go on?"],
  "role.confirm.spectator": ["{name} ne pourra plus que regarder et parler. Continuer ?", "{name} will only be able to watch and talk. Go on?"],
});
