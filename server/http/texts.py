"""The refusals that only HTTP gives, in French and English."""

from tablee.games.contract.language import keyed
from tablee.games.contract.texts import TEXTS as _COMMON

_REFUSALS = {
    "too_large": ("C’est trop gros : {most} octets au plus.", "This is too large: {most} bytes at most."),
    "server_failed": ("Le serveur a buté sur cette demande. Son journal dit pourquoi.", "The server failed on this request. Its log says why."),
    "verify_busy": ("Une autre archive de cette table est en cours de vérification. Réessayez dans un instant.", "Another archive is being checked for this table. Try again in a moment."),
    "verify_too_long": ("Ce fichier demande plus de {most} secondes au serveur. Vérifiez-le avec « tablee verify --strict ».", "This file takes the server more than {most} seconds. Check it with “tablee verify --strict”."),
    "verify_failed": ("Le serveur n’a pas pu vérifier ce fichier. Essayez avec « tablee verify --strict ».", "The server could not check this file. Try “tablee verify --strict”."),
    "not_an_adventure": ("Ce fichier n’est ni un zip ni un texte en Markdown. Un fichier RAR ou 7z est à refaire en zip.", "This file is neither a zip nor a Markdown text. A RAR or 7z file has to be made again as a zip."),
    "note_too_long": ("Ce fichier n’est pas un zip, et il est trop gros pour une note : {most} caractères au plus.", "This file is not a zip, and it is too large for a note: {most} characters at most."),
    "not_markdown": ("Ce fichier n’est pas du texte.", "This file is not text."),
    "adventure_empty": ("Ce zip ne contient aucune note en Markdown (.md).", "This zip holds no Markdown note (.md)."),
    "adventure_file": ("Rien n’a été importé, à cause de « {file} ». {cause}", "Nothing was imported, because of “{file}”. {cause}"),
    "adventure_too_long": ("Une fois décompressées, ces notes sont trop grosses : {most} Mio au plus. Importez-les en plusieurs fois.", "Once unpacked, these notes are too large: {most} MiB at most. Import them in several parts."),
    "adventure_too_many_pictures": ("Un import prend {most} images au plus. Faites-en plusieurs.", "An import takes {most} pictures at most. Make several."),
    "bad_front_matter": ("Son en-tête YAML est illisible à la ligne {line}.", "Its YAML front matter cannot be read at line {line}."),
    "unknown_adventure": ("Ce jeu n’a pas l’aventure « {adventure} ».", "This game does not have the adventure “{adventure}”."),
    "zip_damaged": ("Ce zip est abîmé ou tronqué. Refaites-le.", "This zip is damaged or cut short. Make it again."),
    "zip_encrypted": ("Ce zip est chiffré. Refaites-le sans mot de passe.", "This zip is encrypted. Make it again with no password."),
    "zip_method": ("Sa méthode de compression n’est pas lue ici. Refaites le zip avec « Deflate », la méthode habituelle.", "Its compression method is not read here. Make the zip again with “Deflate”, the usual method."),
    "zip_too_many": ("Ce zip contient trop de fichiers : {most} au plus.", "This zip holds too many files: {most} at most."),
    "zip_unpacks_too_large": ("Une fois décompressé, ce zip est trop gros : {most} Mio au plus.", "Once unpacked, this zip is too large: {most} MiB at most."),
    "bad_definition": ("Ce jeu a des erreurs. {mistakes}", "This game has mistakes. {mistakes}"),
    "no_definition": ("Cette table ne joue pas un jeu décrit par un fichier.", "This table does not play a game from a definition."),
    "too_slow": ("La demande a mis trop de temps à arriver. Réessayez.", "The request took too long to arrive. Try again."),
    "rate_limited": ("Trop de demandes viennent de votre réseau. Réessayez dans un instant.", "Too many requests come from your network. Try again in a moment."),
    "too_many_connections": ("Trop de connexions viennent de votre réseau. Fermez des onglets, puis réessayez.", "Too many connections come from your network. Close some tabs, then try again."),
    "server_busy": ("Le serveur est trop occupé. Réessayez dans un instant.", "The server is too busy. Try again in a moment."),
    "bad_origin": ("Cette page vient d’un autre site, ou un proxy change l’en-tête Host. L’hôte peut l’admettre avec --public-url ou --allow-origin.", "This page comes from another site, or a proxy changes the Host header. The host can let it in with --public-url or --allow-origin."),
    "no_upgrade": ("Le serveur répond, mais un proxy ou ce réseau bloque les WebSockets. Le proxy de l’hôte doit transmettre les en-têtes Upgrade et Connection ; sinon, essayez un autre réseau.", "The server answers, but a proxy or this network blocks WebSockets. The host’s proxy must pass on the Upgrade and Connection headers; if it does, try another network."),
    "bad_address": ("Ce n’est pas une adresse web. Collez-la en entier, de « https:// » à la fin.", "This is not a web address. Paste all of it, from “https://” to the end."),
    "address_with_password": ("Une adresse ne peut pas contenir « nom:mot-de-passe@ ».", "An address cannot hold “name:password@”."),
    "address_not_https": ("L’adresse doit commencer par « https:// », sauf si l’hôte l’admet avec --allow-hook-host.", "The address must start with “https://”, unless the host lets it in with --allow-hook-host."),
    "address_not_public": ("Cette adresse mène à un réseau privé. L’hôte peut l’admettre avec --allow-hook-host.", "This address leads to a private network. The host can let it in with --allow-hook-host."),
    "not_discord": ("Ce n’est pas l’adresse d’un webhook Discord, qui commence par https://discord.com/api/webhooks/. Dans Discord : Modifier le salon, Intégrations, Webhooks, Copier l’URL du webhook.", "This is not the address of a Discord webhook, which starts with https://discord.com/api/webhooks/. In Discord: Edit Channel, Integrations, Webhooks, Copy Webhook URL."),
    "is_discord": ("Cette adresse est celle de Discord : choisissez « Discord ».", "This address is Discord’s: choose “Discord”."),
    "hook_exists": ("Le récit est déjà recopié vers ce salon.", "The story is already mirrored to this channel."),
    "too_many_hooks": ("Le récit est déjà recopié vers {most} adresses, le maximum.", "The story is already mirrored to {most} addresses, the most allowed."),
    "unknown_hook": ("Le récit n’est pas, ou n’est plus, recopié vers cette adresse.", "The story is not, or no longer, mirrored to this address."),
    "bad_discord_id": ("Un identifiant Discord est un nombre d’environ 18 chiffres, pas un pseudo. Activez le mode développeur dans les paramètres avancés de Discord, puis, sur votre profil, « Copier l’identifiant ».", "A Discord id is a number of about 18 digits, not a user name. Turn on Developer Mode in Discord’s advanced settings, then, on your profile, “Copy User ID”."),
    "push_gone": ("Le service de notification ne connaît plus cet appareil. Réactivez les notifications.", "The push service no longer knows this device. Turn notifications on again."),
    "unknown_zone": ("Le serveur ne connaît pas le fuseau horaire « {zone} ».", "The server does not know the time zone “{zone}”."),
}  # fmt: skip

TEXTS = {**_COMMON, **keyed(refusal=_REFUSALS)}
