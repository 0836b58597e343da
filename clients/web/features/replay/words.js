// The texts and date formats of replays.
import { addWords, language, t } from "../../lib/i18n.js";

/** @import { Evening } from "./types.js" */

addWords({
  "replay.title": ["Soirées", "Evenings"],
  "replay.evening": ["Soirée {number}", "Evening {number}"],
  "replay.which": ["Soirée à revoir", "Evening to replay"],
  "replay.heading": ["Revoir {name}", "Replay of {name}"],
  "replay.older": ["Soirées plus anciennes", "Earlier evenings"],
  "replay.controls": ["Lecture de la soirée", "Playback"],
  "replay.position": ["Moment de la soirée", "Moment of the evening"],
  "replay.play": ["Lire", "Play"],
  "replay.pause": ["Pause", "Pause"],
  "replay.previous": ["Action précédente", "Previous action"],
  "replay.next": ["Action suivante", "Next action"],
  "replay.previous_roll": ["Jet précédent", "Previous roll"],
  "replay.next_roll": ["Jet suivant", "Next roll"],
  "replay.speed": ["Vitesse", "Speed"],
  "replay.jump": ["Aller à…", "Go to…"],
  "replay.rolls": ["Jets", "Rolls"],
  "replay.bookmarks": ["Signets", "Bookmarks"],
  "replay.bookmark": ["Poser un signet", "Add a bookmark"],
  "replay.bookmark_name": ["Nom du signet", "Name of the bookmark"],
  "replay.bookmark_now": ["Marquer ce moment", "Bookmark this moment"],
  "replay.bookmark_hint": ["Le pont s’effondre", "The bridge gives way"],
  "replay.add": ["Marquer", "Add"],
  "replay.save": ["Enregistrer", "Save"],
  "replay.summary": ["Résumé de la soirée", "Summary of the evening"],
  "replay.remove": ["Retirer le signet {name}", "Remove the bookmark {name}"],
  "replay.fork": ["Repartir d’ici dans une nouvelle campagne", "Go on from here in a new campaign"],
  "replay.view_as": ["Point de vue", "Point of view"],
  "replay.as_me": ["Ma vue", "My view"],
  "replay.as_table": ["Vue de la table", "The table’s view"],
  "replay.as_seat": ["Vue de {name}", "{name}’s view"],
  "replay.as_warning": ["Les secrets de {name} vous restent cachés.", "{name}’s own secrets stay hidden from you."],
  "replay.export": ["Emporter le récit", "Take the story with you"],
  "replay.export_what": ["Quelle partie", "Which part"],
  "replay.everything": ["Toute la campagne", "The whole campaign"],
  "replay.public_only": ["Sans mes secrets, pour le partager", "Without my secrets, to share it"],
  "replay.markdown": ["À lire (Markdown)", "To read (Markdown)"],
  "replay.html": ["À revoir sans serveur (HTML)", "To replay with no server (HTML)"],
  "replay.cut_file": ["Ce fichier est incomplet ou abîmé. Téléchargez-le de nouveau.", "This file is cut short or damaged. Download it again."],
});

const day = new Intl.DateTimeFormat(language, { dateStyle: "medium" });
export const clock = new Intl.DateTimeFormat(language, { hour: "2-digit", minute: "2-digit" });

/** @param {Evening} evening */
export const titleOf = ({ number, title, started }) => [t("replay.evening", { number }), title, day.format(started)].filter(Boolean).join(" · ");
