import { addWords } from "../../lib/i18n.js";

addWords({
  "seats.had_one": ["J’ai déjà une place à cette table", "I already have a seat at this table"],
  "seats.pick": ["Touchez votre nom : l’arbitre vous rendra votre place.", "Tap your name, and the GM will give you your seat back."],
  "seats.namesake": ["{name} a déjà une place à cette table. Est-ce vous ?", "{name} already has a seat at this table. Is that you?"],
  "seats.it_is_me": ["Oui, reprendre ma place", "Yes, ask for my seat back"],
  "seats.not_me": ["Non, je suis une autre personne", "No, I am someone else"],
  "seats.have_code": ["J’ai un code", "I have a code"],
  "seats.pending": ["Ma demande : {title} · {name}", "My request: {title} · {name}"],
  "seats.devices": ["Autre appareil, installer, oublier", "Another device, install, forget"],
});
