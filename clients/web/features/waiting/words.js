// The texts of the X card and of play by post.
import { addWords } from "../../lib/i18n.js";

addWords({
  "pause.hint": ["Carte X : arrêter la scène, sans dire qui ni pourquoi", "X card: stop the scene, without saying who or why"],
  "pause.title": ["Pause : quelqu’un a posé la carte X.", "Pause: someone has played the X card."],
  "pause.about": ["Personne n’a à se justifier. Laissez ce passage de côté.", "Nobody has to explain. Leave that part out."],
  "post.title": ["Jouer en différé", "Playing by post"],
  "post.standing": ["La table applique ces réponses pour vous, même page fermée.", "The table gives these answers for you, even with your page closed."],
  "post.awaited": ["On vous attend", "Waiting for you"],
  "post.awaited.turn": ["C’est à vous de jouer.", "It is your turn."],
  "post.awaited.check": ["Un jet vous attend.", "A roll is waiting for you."],
  "post.awaited.vote": ["Un vote vous attend.", "A vote is waiting for you."],
  "post.awaited.move": ["La partie attend un geste de votre part.", "Play is waiting for a move from you."],
  "post.awaited.seat": ["Quelqu’un demande à reprendre sa place.", "Someone asks for her seat back."],
  "post.awaited.contest": ["Un jet contesté attend votre décision.", "A contested roll is waiting for your ruling."],
  "post.new": ["Nouveau", "New"],
  "post.unread": ["Non lus : {count}", "Unread: {count}"],
  "post.paused": ["En pause", "Paused"],
  "post.left.turn": ["Temps restant pour ce tour : {left}", "Time left for this turn: {left}"],
  "post.left.check": ["Temps restant pour répondre : {left}", "Time left to answer: {left}"],
  "post.days": ["{most} j {least} h", "{most} d {least} h"],
  "post.hours": ["{most} h {least} min", "{most} h {least} min"],
  "post.minutes": ["{most} min", "{most} min"],
  "post.seconds": ["{most} s", "{most} s"],
});
