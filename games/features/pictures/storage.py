"""How a picture gets into the log, and out of it."""

from typing import Any

from attrs import frozen

from tablee.events.record import Audience, Record
from tablee.events.serialize import pack, unpack
from tablee.games.contract.fields import Field
from tablee.games.contract.refusal import Refusal
from tablee.games.contract.rules import Act

from .events import PictureLogged
from .projections import GALLERY

MOST_PICTURES = {"gm": 1000, "player": 100}
_TYPE = pack("type") + pack(PictureLogged.TYPE)


@frozen
class Image:
    """A picture that the server has encoded itself. No message can hold one."""

    webp: bytes


@frozen
class Upload(Field):
    KIND = "picture"

    def check(self, value: Any) -> Image:
        if not isinstance(value, Image):
            raise self._wrong()
        return value


PICTURE = Upload("picture", optional=True)


def _is_picture(record: Record) -> bool:
    # Every record that is sent comes through here, so none is unpacked: a body's first byte says
    # that it is a map, and its type comes first.
    return record.body is not None and record.body.startswith(_TYPE, 1)


def without_attachment(record: Record) -> Record:
    """A picture's placeholder, or any other record as it is. Pictures are fetched apart."""
    return record.placeholder() if _is_picture(record) else record


def image_in(record: Record) -> Image | None:
    return Image(unpack(record.body or b"")["data"]["image"]) if _is_picture(record) else None


def recalled(act: Act) -> Image:
    """The picture that the command's `seq` names."""
    image = image_in(act.past[0].record) if act.past else None
    if image is None:
        raise Refusal("unknown_picture")
    return image


def first_seq(act: Act) -> int:
    """The seq of the command's first event, read from a new id, which it uses up."""
    return int(act.new_id(""))


def log(act: Act, image: Image, to: Audience) -> int:
    """Log a picture, and return its seq. It must be the first event of its command."""
    most = MOST_PICTURES[act.seat.role]
    if act[GALLERY].logged.get(act.seat.id, 0) >= most:
        raise Refusal("too_many_pictures", most=most)
    act.emit(PictureLogged(act.seat.id, image.webp), to)
    return first_seq(act)
