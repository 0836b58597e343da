// The texts of messages and of their box.
import { addWords } from "../lib/i18n.js";

addWords({
  "talk.voice_gone": ["Vous ne pouvez plus parler pour ce personnage. Envoyez de nouveau pour parler hors jeu.", "You can no longer speak for this character. Send again to speak out of character."],
  "talk.myself": ["Hors jeu", "Out of character"],
  "talk.several": ["Chuchoter à plusieurs…", "Whisper to several…"],
  "talk.whispered": ["Chuchoté à {names}", "Whispered to {names}"],
  "talk.rolled_for": ["Jet visible par : {audience}", "Roll seen by: {audience}"],
  "talk.nobody": ["Cochez au moins une personne.", "Tick at least one person."],
  "talk.unknown_name": ["Après /w, mettez le nom de quelqu’un à la table : {names}.", "After /w, put the name of someone at the table: {names}."],
  "talk.ambiguous_name": ["Ce nom peut désigner {names} : choisissez dans la liste « Pour qui ».", "That name could be {names}: choose in the list “For whom”."],
  "talk.nothing_said": ["Il manque le message.", "The message is missing."],
  "talk.actions": ["Actions", "Actions"],
  "talk.reply": ["Répondre", "Reply"],
  "talk.editing": ["Vous modifiez", "You are editing"],
  "talk.cancel": ["Renoncer", "Cancel"],
  "talk.save": ["Modifier", "Save"],
  "talk.attach": ["Joindre une image", "Attach a picture"],
  "talk.retract": ["Retirer ce message ? Ses premiers mots resteront consultables, et ses jets valables.", "Retract this message? Its first words can still be looked up, and its rolls stand."],
  "talk.edited": ["modifié", "edited"],
  "talk.retracted": ["Message retiré", "Message retracted"],
  "talk.retracted_by": ["par {name}", "by {name}"],
  "talk.first_words": ["Premiers mots : {text}", "First words: {text}"],
  "talk.older": ["Un message plus ancien", "An earlier message"],
  "talk.story_alone": ["L’histoire seule", "Story alone"],
  "talk.mechanics": ["Mécanique ({count})", "Mechanics ({count})"],
  "talk.shortcuts": [
    "Raccourcis : /r 2d6 pour lancer, /gr pour l’arbitre et vous, /br pour l’arbitre seulement, /sr pour vous seulement, /w Anne+Luc pour chuchoter, /hj pour parler hors jeu, [[1d20]] dans une phrase.",
    "Shortcuts: /r 2d6 to roll, /gr for the GM and you, /br for the GM alone, /sr for you alone, /w Anne+Luc to whisper, /ooc to speak out of character, [[1d20]] within a sentence.",
  ],
});
