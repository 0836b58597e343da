"""Which picture is where, and who has been shown which handout."""

from attrs import Factory, evolve, frozen

from tablee.events.record import GM, Audience
from tablee.projections.projection import Projection, without

from . import events as e


@frozen
class Portrait:
    picture: int
    audience: Audience


@frozen
class Showing:
    seq: int
    picture: int | None
    seats: tuple[str, ...] | None

    @property
    def audience(self) -> Audience:
        return None if self.seats is None else (GM, *self.seats)


@frozen
class Handout:
    title: str
    text: str
    showings: tuple[Showing, ...]


@frozen
class Gallery:
    emblem: int | None = None
    portraits: dict[str, Portrait] = Factory(dict)
    handouts: dict[str, Handout] = Factory(dict)
    logged: dict[str, int] = Factory(dict)
    """By seat, how many pictures she has put in the log."""


GALLERY = Projection("gallery", Gallery, lasting=True)


@GALLERY.on(e.PictureLogged)
def _logged(gallery: Gallery, event: e.PictureLogged) -> Gallery:
    count = gallery.logged.get(event.seat, 0) + 1
    return evolve(gallery, logged=gallery.logged | {event.seat: count})


@GALLERY.on(e.EmblemSet)
def _emblem_set(gallery: Gallery, event: e.EmblemSet) -> Gallery:
    return evolve(gallery, emblem=event.picture)


@GALLERY.on(e.PortraitSet)
def _portrait_set(gallery: Gallery, event: e.PortraitSet) -> Gallery:
    portraits = without(gallery.portraits, event.character)
    if event.picture:
        portraits[event.character] = Portrait(event.picture, event.audience)
    return evolve(gallery, portraits=portraits)


@GALLERY.on(e.HandoutShown)
def _shown(gallery: Gallery, event: e.HandoutShown) -> Gallery:
    before = gallery.handouts.get(event.handout)
    showings = (
        *(before.showings if before else ()),
        Showing(event.seq, event.picture, event.seats),
    )
    handout = Handout(event.title, event.text, showings)
    return evolve(gallery, handouts=gallery.handouts | {event.handout: handout})


@GALLERY.on(e.HandoutRemoved)
def _removed(gallery: Gallery, event: e.HandoutRemoved) -> Gallery:
    return evolve(gallery, handouts=without(gallery.handouts, event.handout))
