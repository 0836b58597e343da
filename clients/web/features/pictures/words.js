// The words of pictures and sheet files, in French and English.
import { addWords } from "../../lib/i18n.js";

addWords({
  "pictures.import_own": ["Importer ma fiche d’une autre campagne", "Import my sheet from another campaign"],
  "pictures.qr": ["Code QR", "QR code"],
  "pictures.sending": ["Envoi en cours…", "Sending…"],
  "pictures.too_heavy": ["Ce fichier est trop lourd : {most} Mo au plus.", "This file is too large: {most} MB at most."],
  "pictures.sent_by": ["Image envoyée par {name}", "Picture sent by {name}"],
  "pictures.zoom": ["Agrandir ou réduire", "Zoom in or out"],
  "pictures.add_portrait": ["Ajouter un portrait", "Add a portrait"],
  "pictures.see_portrait": ["Voir le portrait", "See the portrait"],
  "pictures.add_picture": ["Ajouter une image", "Add a picture"],
  "pictures.take_down": ["Retirer l’image", "Remove the picture"],
  "pictures.confirm_removal": ["Retirer cette image ? Elle reste dans les archives.", "Remove this picture? It stays in the archives."],
  "pictures.emblem": ["L’image de la compagnie", "The company’s picture"],
  "pictures.export_sheet": ["Exporter la fiche", "Export the sheet"],
  "pictures.import_for": ["Pour {name}", "For {name}"],
  "pictures.import_npc": ["Personnage non joueur, visible de tous", "Non-player character, seen by all"],
  "pictures.import_reason": ["fiche importée pour la joueuse", "sheet imported for the player"],
  "pictures.qr_title": ["Code QR de l’invitation", "The invite’s QR code"],
  "pictures.qr_hint": ["Visez-le avec l’appareil photo d’un téléphone pour prendre place.", "Point a phone’s camera at it to take a seat."],
  "pictures.qr_local": ["Cette adresse ne marche que sur cet ordinateur : un téléphone ne pourra pas l’ouvrir.", "This address works only on this computer: a phone cannot open it."],
});
