"""The words of pictures and handouts, in French and English."""

from tablee.games.contract.language import keyed

_COMMANDS = {
    "set_emblem": ("Changer l’image", "Change the picture"),
    "set_portrait": ("Changer le portrait", "Change the portrait"),
    "show_portrait": ("Montrer son portrait à la table", "Show the portrait to the table"),
    "write_handout": ("Nouveau document", "New handout"),
    "show_handout": ("Montrer", "Show"),
    "remove_handout": ("Retirer", "Remove"),
}

_FIELDS = {
    "title": ("Titre", "Title"),
    "picture": ("Image", "Picture"),
    "link": ("Lien", "Link"),
    "handout": ("Document", "Handout"),
    "everyone": ("Toute la table", "The whole table"),
}

_REFUSALS = {
    "unknown_picture": ("Cette image n’existe pas, ou ne vous est pas destinée.", "There is no such picture, or it is not meant for you."),
    "too_many_pictures": ("Votre place a déjà envoyé {most} images, le maximum.", "Your seat has sent {most} pictures already, the most allowed."),
    "empty_handout": ("Un document a besoin d’un texte ou d’une image.", "A handout needs a text or a picture."),
    "nobody_new": ("Choisissez quelqu’un qui ne l’a pas encore vu.", "Choose someone who has not seen it yet."),
    "picture_empty": ("Ce fichier est vide.", "This file is empty."),
    "picture_unknown": ("Ce fichier n’est pas une image JPEG, PNG, WebP, GIF, HEIC ou AVIF.", "This file is not a JPEG, PNG, WebP, GIF, HEIC or AVIF picture."),
    "picture_format": ("Ce fichier est au format {kind}. Envoyez une image JPEG, PNG, WebP, GIF, HEIC ou AVIF, par exemple une capture d’écran.", "This file is in {kind} format. Send a JPEG, PNG, WebP, GIF, HEIC or AVIF picture, a screenshot for example."),
    "picture_damaged": ("Cette image est abîmée ou incomplète.", "This picture is damaged or incomplete."),
    "picture_failed": ("Le serveur n’a pas réussi à lire cette image. Essayez-en une plus petite.", "The server could not manage to read this picture. Try a smaller one."),
    "picture_too_large": ("Cette image est trop grande : {most} millions de pixels au plus dans ce format.", "This picture is too large: {most} million pixels at most in this format."),
}  # fmt: skip

_EVENTS = {
    "picture": ("", ""),
    "emblem_set": ("{by:seat} [{picture:if}change][{picture:unless}retire] l’image de la compagnie.", "{by:seat} [{picture:if}changes][{picture:unless}takes down] the company’s picture."),
    "portrait_set": ("[{picture:if}{character:character} a un nouveau portrait.]", "[{picture:if}{character:character} has a new portrait.]"),
    "handout_shown": ("Document : {title:strong}", "Handout: {title:strong}"),
    "handout_removed": ("", ""),
}  # fmt: skip

TEXTS = keyed(command=_COMMANDS, field=_FIELDS, refusal=_REFUSALS, event=_EVENTS)
