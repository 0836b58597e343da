// The texts that lead to a recap.
import { addWords } from "../../lib/i18n.js";

addWords({
  "recap.title": ["Depuis votre dernière visite", "Since your last visit"],
  "recap.since_act": ["Ce que j’ai manqué", "What I missed"],
  "recap.counts": ["Messages : {messages} · Jets : {rolls}", "Messages: {messages} · Rolls: {rolls}"],
  "recap.for_me": ["Pour vous : {count}", "For you: {count}"],
  "recap.read": ["Lire le résumé", "Read the recap"],
});
