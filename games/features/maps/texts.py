"""The words of maps, in French and English."""

from tablee.events.base import events_in
from tablee.games.contract.language import keyed

from . import events

_COMMANDS = {
    "add_map": ("Importer une carte", "Import a map"),
    "add_blank_map": ("Nouvelle carte vierge", "New blank map"),
    "open_map": ("Préparer la carte", "Prepare the map"),
    "show_map": ("Mettre sur la table", "Put on the table"),
    "hide_map": ("Retirer la carte de la table", "Take the map off the table"),
    "add_token": ("Poser un pion", "Place a token"),
    "change_token": ("Modifier le pion", "Change the token"),
    "remove_token": ("Retirer le pion", "Remove the token"),
    "move_token": ("Déplacer le pion", "Move the token"),
    "lift_fog": ("Lever le brouillard", "Lift the fog"),
    "drop_fog": ("Remettre le brouillard", "Put the fog back"),
    "set_sight": ("Ligne de vue", "Line of sight"),
    "set_grid": ("Régler la grille", "Set the grid"),
    "set_walls": ("Murs et portes", "Walls and doors"),
    "use_door": ("Ouvrir ou fermer la porte", "Open or shut the door"),
    "draw_on_map": ("Dessiner", "Draw"),
    "set_pin": ("Planter une épingle", "Set a pin"),
    "erase_marks": ("Effacer", "Erase"),
}

_HIDDEN = ("Caché aux joueurs", "Hidden from the players")
_FIELDS = {
    "map": ("Carte", "Map"),
    "add_map.file": ("Fichier", "File"),
    "columns": ("Colonnes", "Columns"),
    "rows": ("Rangées", "Rows"),
    "grid": ("Grille", "Grid"),
    "fog": ("Sous le brouillard", "Under fog"),
    "token": ("Pion", "Token"),
    **{name: (name, name) for name in ("x", "y", "x2", "y2")},
    "free": ("Hors de la grille", "Off the grid"),
    "size": ("Taille", "Size"),
    "hidden": _HIDDEN,
    **{
        f"{name}.hidden": _HIDDEN
        for name in ("add_token", "change_token", "draw_on_map", "set_pin")
    },
    "points": ("Points", "Points"),
    "radius": ("Rayon du pinceau", "Brush radius"),
    "room": ("Toute la pièce", "The whole room"),
    "everything": ("Toute la carte", "The whole map"),
    "cells": ("Portée, en cases (0 : aucune)", "Range, in cells (0 for none)"),
    "set_grid.kind": ("Grille", "Grid"),
    "kind": ("Genre", "Kind"),
    "entry": ("Page du classeur", "Entry of the binder"),
    "step": ("Longueur d’une case", "Length of a cell"),
    "unit": ("Unité", "Unit"),
    "walls": ("Murs", "Walls"),
    "open": ("Ouverte", "Open"),
    "colour": ("Couleur", "Colour"),
    "filled": ("Rempli", "Filled"),
    "pin": ("Épingle", "Pin"),
    "mark": ("Dessin ou épingle", "Drawing or pin"),
}

_TERMS = {
    "map": ("Carte", "Map"),
    "none": ("Aucune", "None"),
    "square": ("Carrés", "Squares"),
    "hex_rows": ("Hexagones en rangées", "Hexes in rows"),
    "hex_columns": ("Hexagones en colonnes", "Hexes in columns"),
    "wall": ("Mur", "Wall"),
    "door": ("Porte", "Door"),
    "open": ("Porte ouverte", "Open door"),
    "locked": ("Porte verrouillée", "Locked door"),
    "secret": ("Porte secrète", "Secret door"),
    "window": ("Fenêtre", "Window"),
    "red": ("rouge", "red"),
    "orange": ("orange", "orange"),
    "yellow": ("jaune", "yellow"),
    "green": ("vert", "green"),
    "blue": ("bleu", "blue"),
    "purple": ("violet", "purple"),
    "white": ("blanc", "white"),
    "black": ("noir", "black"),
}

_REFUSALS = {
    "unknown_map": ("Cette carte n’existe pas, ou n’est plus là.", "There is no such map here."),
    "map_not_open": (
        "Cette carte n’est pas ouverte : ouvrez-la depuis le classeur.",
        "That map is not open: open it from the binder.",
    ),
    "map_too_large": (
        "Cette carte fait {width} × {height} pixels : {most} millions au plus, et {side} de côté.",
        "This map is {width} × {height} pixels: {most} million at most, and {side} a side.",
    ),
    "map_quota": (
        "Les cartes de cette campagne dépasseraient {most} Mio, corbeille comprise.",
        "This campaign’s maps would take more than {most} MiB, counting those in the bin.",
    ),
    "map_file_damaged": (
        "Ce fichier Universal VTT est abîmé ou incomplet.",
        "This Universal VTT file is damaged or incomplete.",
    ),
    "map_file_unknown": (
        "Ce fichier JSON n’est pas une carte Universal VTT (.dd2vtt, .uvtt, .df2vtt).",
        "This JSON file is not a Universal VTT map (.dd2vtt, .uvtt, .df2vtt).",
    ),
    "map_file_no_picture": (
        "Ce fichier Universal VTT ne contient pas d’image : exportez-le avec la sienne.",
        "This Universal VTT file holds no picture: export it with its own.",
    ),
    "map_file_part": (
        "Dans cette carte, « {part} » est illisible.",
        "In this map, “{part}” cannot be read.",
    ),
    "map_too_many_walls": (
        "Cette carte a plus de {most} segments de mur.",
        "This map has more than {most} wall segments.",
    ),
    "map_picture_lost": (
        "L’image de cette carte est perdue ou abîmée : réimporter le même fichier la répare.",
        "This map’s picture is lost or damaged: importing the same file again mends it.",
    ),
    "map_open_already": ("Cette carte est déjà ouverte.", "That map is already open."),
    "off_the_map": ("C’est hors de la carte.", "That is off the map."),
    "unknown_token": ("Ce pion n’est plus là.", "That token is not there."),
    "not_your_token": ("Ce pion n’est pas à vous.", "That token is not yours."),
    "token_placed_already": (
        "Ce personnage a déjà un pion sur cette carte.",
        "That character already has a token on this map.",
    ),
    "token_there_already": ("Le pion y est déjà.", "The token is already there."),
    "under_fog": ("C’est sous le brouillard.", "That is under the fog."),
    "no_way_there": ("Aucun chemin connu n’y mène.", "No known way leads there."),
    "on_a_wall": (
        "C’est un mur : touchez l’intérieur d’une pièce.",
        "That is a wall: tap inside a room.",
    ),
    "no_door_there": ("Il n’y a pas de porte ici.", "There is no door there."),
    "door_too_far": (
        "Approchez d’abord votre pion de la porte.",
        "Bring your token to the door first.",
    ),
    "door_locked": ("La porte est verrouillée.", "The door is locked."),
    "door_so_already": ("La porte l’est déjà.", "The door is already so."),
    "unknown_mark": ("Il n’y a rien à effacer ici.", "There is nothing to erase there."),
    "shape_too_intricate": (
        "Ce tracé est trop long : faites-le en plusieurs fois.",
        "That outline is too long: draw it in several parts.",
    ),
    "fog_too_intricate": (
        "Le brouillard est trop découpé : levez-en ou remettez-en une grande zone.",
        "The fog is in too many pieces: lift it or put it back over a large area.",
    ),
}

_EVENTS = {each.TYPE: ("", "") for each in events_in(events)}

TEXTS = keyed(command=_COMMANDS, field=_FIELDS, term=_TERMS, refusal=_REFUSALS, event=_EVENTS)
