// The texts of notifications and hooks.
import { addWords } from "../../lib/i18n.js";

addWords({
  "send.title": ["Notifications", "Notifications"],
  "send.notify": ["Me prévenir sur cet appareil", "Notify me on this device"],
  "send.about": ["Quand on vous attend, vous chuchote ou vous nomme, et avant la fin d’un délai.", "When you are awaited, whispered to or named, and before a deadline."],
  "send.pushed": ["Vous le saurez même page fermée, mais pas pendant que vous la regardez.", "You will be told even with the page closed, but not while you are looking at it."],
  "send.keep_open": [
    "Ce navigateur ne reçoit rien page fermée. Laissez-la ouverte, même en arrière-plan : elle dira quand on vous attend.",
    "This browser receives nothing with the page closed. Leave it open, if only in the background: it will say when you are awaited.",
  ],
  "send.insecure": [
    "Pas de notification ici : les navigateurs les réservent aux adresses en https. Le titre de l’onglet vous dit quand on vous attend.",
    "No notification here: browsers keep them for https addresses. The tab’s title tells you when you are awaited.",
  ],
  "send.install": [
    "Sur iPhone et iPad (iOS 16.4 ou plus), installez d’abord la page : Partager, puis « Sur l’écran d’accueil ». Ouvrez-la de là, et revenez ici.",
    "On iPhone and iPad (iOS 16.4 or later), first install the page: Share, then “Add to Home Screen”. Open it from there, and come back here.",
  ],
  "send.unable": ["Ce navigateur n’offre pas de notification. Le titre de l’onglet vous dit quand on vous attend.", "This browser offers no notifications. The tab’s title tells you when you are awaited."],
  "send.denied": ["Ce navigateur bloque les notifications de ce site : autorisez-les dans ses réglages.", "This browser blocks this site’s notifications: allow them in its settings."],
  "send.quiet": ["Heures calmes : attendre leur fin", "Quiet hours: wait until they end"],
  "send.quiet.from": ["De", "From"],
  "send.quiet.until": ["À", "Until"],
  "send.discord_id": ["Mon identifiant Discord", "My Discord id"],
  "send.discord_id.about": [
    "Donnez-le pour qu’on vous mentionne dans le salon quand on vous attend. Dans Discord, activez le mode développeur (Paramètres, Avancés), puis, sur votre profil, « Copier l’identifiant ».",
    "Give it to be mentioned in the channel when you are awaited. In Discord, turn on Developer Mode (Settings, Advanced), then, on your profile, “Copy User ID”.",
  ],
  "send.mentioned": ["Le salon vous mentionnera quand on vous attend. Videz ce champ pour arrêter.", "The channel will mention you when you are awaited. Empty this field to stop."],
  "send.save": ["Enregistrer", "Save"],
  "send.hooks": ["Discord et webhooks", "Discord and webhooks"],
  "send.hooks.about": [
    "Le récit public y est recopié dès maintenant, avec les textes montrés à tout le monde, et la table en est avertie. Ni chuchotement, ni note, ni résultat secret n’y va.",
    "The public story is mirrored there from now on, with the texts shown to everyone, and the table is told. No whisper, note or secret result goes there.",
  ],
  "send.address": ["Adresse du webhook", "Webhook address"],
  "send.address.about": [
    "Dans Discord : Modifier le salon, Intégrations, Webhooks, Copier l’URL du webhook. Toute autre adresse reçoit des webhooks signés.",
    "In Discord: Edit Channel, Integrations, Webhooks, Copy Webhook URL. Any other address gets signed webhooks.",
  ],
  "send.add": ["Recopier le récit", "Mirror the story"],
  "send.stop": ["Arrêter", "Stop"],
  "send.stop.confirm": ["Ne plus recopier le récit vers {name} ?", "Stop mirroring the story to {name}?"],
  "send.secret": ["Secret de signature", "Signing secret"],
  "send.secret.about": ["Donnez ce secret au service qui reçoit. Il ne sera plus affiché.", "Give this secret to the receiving service. It will not be shown again."],
  "send.failing": ["Rien ne passe depuis le {since} : {cause}. Le serveur réessaie pendant trois jours, sans rien perdre.", "Nothing has got through since {since}: {cause}. The server keeps trying for three days, and loses nothing."],
  "send.cause.status": ["l’adresse répond {cause}", "the address answers {cause}"],
  "send.cause.unreachable": ["l’adresse est injoignable", "the address cannot be reached"],
  "send.cause.timeout": ["la réponse ne vient pas", "no answer comes"],
  "send.cause.certificate": ["son certificat n’est pas valable", "its certificate is not valid"],
  "send.cause.not_public": ["l’adresse n’est pas publique", "the address is not public"],
});
