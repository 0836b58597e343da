// The texts of the table panel.
import { addWords } from "../../lib/i18n.js";

addWords({
  "page.bot": ["robot", "bot"],
  "page.seats": ["Autour de la table", "Around the table"],
  "page.away": ["en pause", "away"],
  "page.here": ["en ligne", "online"],
  "page.not_here": ["hors ligne", "offline"],
  "page.reissue": ["Remplacer son lien perdu", "Replace a lost link"],
  "page.manage": ["Gérer", "Manage"],
  "page.play_matters": ["La partie", "The game"],
  "page.options": ["Règles en option", "Optional rules"],
  "page.my_seat": ["Ma place", "My seat"],
  "page.my_link": ["Mon lien, pour un autre appareil", "My link, for another device"],
  "page.my_link_warning": ["Gardez-le pour vous : il ouvre votre place.", "Keep it to yourself: it opens your seat."],
  "gm.evening": ["Soirée {evening} en cours", "Evening {evening} under way"],
  "gm.no_evening": ["Entre deux soirées", "Between evenings"],
  "gm.deadlines": ["Délais", "Deadlines"],
  "gm.deadlines.about": ["Le délai passé, le tour est sauté ou le jet est clos, en votre nom. Vous pouvez l’annuler.", "When time is up, the turn is skipped or the roll settled, in your name. You can undo it."],
});
