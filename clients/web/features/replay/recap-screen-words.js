// The texts of the screen with the recap.
import { addWords } from "../../lib/i18n.js";

addWords({
  "recap.story": ["L’histoire", "The story"],
  "recap.see": ["Revoir", "Replay"],
  "recap.left_out": ["Ce résumé laisse de côté : {counts}.", "This recap leaves out: {counts}."],
  "recap.left_out.story": ["passages de l’histoire ({count})", "passages of the story ({count})"],
  "recap.left_out.messages": ["messages ({count})", "messages ({count})"],
  "recap.left_out.rolls": ["jets ({count})", "rolls ({count})"],
  "recap.left_out.other": ["autres lignes ({count})", "other lines ({count})"],
  "recap.happened": ["Ce qui s’est passé d’autre", "What else happened"],
  "recap.to_me": ["Ce qu’on vous a dit", "What was said to you"],
  "recap.mine": ["Ce qui a changé pour vous", "What changed for you"],
  "recap.nothing": ["Vous n’avez rien manqué.", "You have missed nothing."],
  "recap.partial": ["Il s’est passé tant de choses que ce résumé n’en couvre que la fin.", "So much has happened that this recap covers only the end."],
  "recap.replay": ["Tout revoir depuis ce moment", "Replay it all from there"],
});
