import { addWords } from "../i18n.js";
import { loadStyles } from "../parts.js";

loadStyles("moving/moving.css");

addWords({
  "moving.title": ["Emporter la campagne", "Take the campaign with you"],
  "moving.about": ["Votre archive contient tout ce que vous avez pu voir. Elle se vérifie sans le serveur.", "Your archive holds all that you could see. It can be checked without the server."],
  "moving.about_full": ["L’archive complète contient aussi les secrets des autres. C’est elle qui s’importe sur un autre serveur.", "The full archive also holds the others’ secrets. It is the one that another server can import."],
  "moving.exporting": ["Téléchargement de l’archive", "Downloading the archive"],
  "moving.cut_short": ["La connexion a été coupée en route. Réessayez.", "The connection was cut on the way. Try again."],
  "moving.import": ["Importer une campagne", "Import a campaign"],
  "moving.file": ["Archive complète (.tablee)", "Full archive (.tablee)"],
  "moving.import_it": ["Importer", "Import"],
  "moving.sending": ["Envoi de l’archive", "Sending the archive"],
  "moving.checking": ["Vérification des événements", "Checking the events"],
  "moving.fork": ["Créer une branche", "Fork the campaign"],
  "moving.fork_now": ["Une nouvelle campagne repart d’ici, avec les mêmes places et des dés neufs. Celle-ci ne change pas. Pour partir d’un autre moment, rejouez une soirée.", "A new campaign goes on from here, with the same seats and fresh dice. This one does not change. To start from another moment, replay an evening."],
  "moving.fork_then": ["Une nouvelle campagne repart du moment choisi, avec les mêmes places et des dés neufs. Celle-ci ne change pas.", "A new campaign goes on from the chosen moment, with the same seats and fresh dice. This one does not change."],
  "moving.fork_name": ["{name} (branche)", "{name} (fork)"],
  "moving.forking": ["Copie en cours", "Copying"],
  "moving.key_hint": ["Elle est dans le lien que le serveur affiche à son démarrage.", "It is in the link that the server prints when it starts."],
  "moving.ready": ["« {name} » est prête", "“{name}” is ready"],
  "moving.send_links": ["Envoyez à chacune son lien maintenant : il ouvre sa place. Plus tard, l’arbitre pourra en refaire un.", "Send each person her link now: it opens her seat. Later, the GM can make another."],
  "moving.open": ["Ouvrir comme arbitre", "Open as the GM"],
  "moving.back": ["Retour à la table", "Back to the table"],
});
