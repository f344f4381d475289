"""Networks, readers and typefaces, as text or as bytes. All hold plain numbers, a format version and a checksum."""

from typing import Any, Generic, Literal, TypeVar
from zlib import crc32

import numpy as np
from msgspec import DecodeError, Struct, json, msgpack

from exhibit.stations.reader.network import Array, Networks
from exhibit.stations.reader.printed.strips import ROWS
from exhibit.stations.reader.printed.typeface import Typeface
from exhibit.stations.reader.reader import NOTHING, Reader

VERSION = 1
Form = Literal["text", "binary"]
T = TypeVar("T")


class DamagedNetworks(ValueError):
    """The message says why these bytes cannot be loaded."""


class SavedNetworks(Struct):
    rate: float
    momentum: float
    layers: list[list[list[list[float]]]]


class SavedReader(Struct):
    networks: SavedNetworks
    signs: tuple[str, ...]
    lessons: list[tuple[bytes, str]]


class Heading(Struct):
    """What every version begins with."""

    version: int


class SavedFile(Heading, Generic[T]):
    checksum: int
    content: T


def save_networks(networks: Networks, form: Form) -> bytes:
    file = _file(_plain(networks))
    return json.format(json.encode(file), indent=1) if form == "text" else _packed(file)


def load_networks(data: bytes, form: Form) -> Networks:
    return _networks(_opened(data, form, SavedFile[SavedNetworks]))


def save_reader(reader: Reader) -> bytes:
    return _packed(_file(SavedReader(_plain(reader.networks), reader.signs, list(reader.lessons.items()))))


def load_reader(data: bytes, dots: int) -> Reader:
    """`dots` is the size of the pictures that it must read."""
    content = _opened(data, "binary", SavedFile[SavedReader])
    networks, lessons = _networks(content.networks), dict(content.lessons)
    if (
        (len(networks), networks.sizes[0], networks.sizes[-1]) != (len(content.signs), dots, 1)
        or {len(picture) for picture in lessons} != {dots}
        or set(lessons.values()) - {NOTHING} != set(content.signs)
    ):
        raise DamagedNetworks("damaged: its networks, signs and pictures do not match")
    return Reader.of(content.signs, networks, lessons)


def save_typefaces(typefaces: list[Typeface]) -> bytes:
    return _packed(_file(typefaces))


def load_typefaces(data: bytes) -> list[Typeface]:
    return _opened(data, "binary", SavedFile[list[Typeface]])


def _packed(content: object) -> bytes:
    """A letter's weights become little-endian floats of 32 bits, column by column."""
    return msgpack.encode(content, enc_hook=lambda weights: weights.astype("<f4").tobytes())


def _weights(_: Any, packed: bytes) -> Array:
    return np.frombuffer(packed, "<f4").reshape(-1, ROWS)


def _file(content: T) -> SavedFile[T]:
    return SavedFile(VERSION, crc32(_packed(content)), content)


def _opened(data: bytes, form: Form, kind: type[SavedFile[T]]) -> T:
    decode = json.decode if form == "text" else msgpack.decode
    try:
        if (version := decode(data, type=Heading).version) != VERSION:
            raise DamagedNetworks(f"format version {version}, and this release reads version {VERSION}")
        file = decode(data, type=kind, dec_hook=_weights)
    except (DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise DamagedNetworks("damaged, or not saved networks") from error
    if file.checksum != crc32(_packed(file.content)):
        raise DamagedNetworks("damaged: its checksum is wrong")
    return file.content


def _plain(networks: Networks) -> SavedNetworks:
    layers = [layer.tolist() for layer in networks.layers]
    return SavedNetworks(float(networks.rate), float(networks.momentum), layers)


def _networks(saved: SavedNetworks) -> Networks:
    try:
        layers = tuple(np.array(layer, np.float32) for layer in saved.layers)
        networks = Networks(layers, saved.rate, saved.momentum)
        networks.query(np.zeros((1, networks.sizes[0])))
    except (ValueError, IndexError) as error:
        raise DamagedNetworks("damaged: its layers do not fit together") from error
    return networks
