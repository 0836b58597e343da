// Words for marks and the alarm. Those for each grade come from the server, as `proof.<grade>`.

/** @type {Record<string, [string, string]>} */
export const WORDS = {
  "proofs.checking": ["Vérification…", "Checking…"],
  "proofs.state.proven": ["prouvé", "proven"],
  "proofs.state.sealed": ["scellé", "sealed"],
  "proofs.state.unproven": ["non prouvé", "unproven"],
  "proofs.state.physical": ["non vérifié", "unverified"],
  "proofs.state.failed": ["ÉCHEC DE LA PREUVE", "PROOF FAILED"],
  "proofs.draw": ["tirage", "draw"],
  "proofs.contents": ["contenu", "contents"],
  "proofs.among": ["Annoncé, avec ce qui reste caché dans les mains : {counts}.", "Said to hold, with what hands still hide: {counts}."],
  "proofs.revealed": ["révélé", "revealed"],
  "proofs.revealed_below": ["Ce jet a été révélé depuis : son résultat est plus bas.", "This roll has since been revealed: its result is further down."],
  "proofs.unseen_roll": ["Non prouvé ici : le jet secret est plus ancien que ce que cet appareil a lu.", "Unproven here: the secret roll is older than what this device has read."],
  "proofs.confirm_reveal": ["Montrer ce jet à toute la table ? C’est sans retour.", "Show this roll to the whole table? It cannot be taken back."],
  "proofs.failed": ["Ce serveur a échoué à une vérification", "This server failed a check"],
  "proofs.changed": ["Le passé ou l’hôte de la campagne a changé", "The campaign’s past or its host has changed"],
  "proofs.read": ["J’ai lu", "Got it"],
  "proofs.show": ["Voir", "Show"],
};
