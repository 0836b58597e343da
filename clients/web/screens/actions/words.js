import { addWords } from "../../lib/i18n.js";

addWords({
  "actions.none": ["Rien à faire ici pour l’instant.", "Nothing can be done here for now."],
  "actions.others": ["Viser aussi…", "Also apply to…"],
  "actions.amount": ["Combien", "How much"],
  "actions.erase": ["Effacer un chiffre", "Erase a digit"],
  "actions.subtract": ["− Enlever", "− Take off"],
  "actions.add": ["+ Ajouter", "+ Add"],
  "actions.set": ["= Fixer", "= Set"],
  "actions.not_found": ["Aucune commande de ce nom n’est possible pour l’instant.", "No command of that name is possible for now."],
  "actions.more": ["Il y en a d’autres : précisez.", "There are more: type more words."],
});
