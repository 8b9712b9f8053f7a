"""A reader written from docs/save-format.md alone. It imports nothing of Bones."""

from hashlib import blake2b
from itertools import count
from zlib import crc32

import msgpack


def entries(data):
    """Each whole entry, up to the end or a torn tail. Raises ValueError for damage."""
    if data[:10] != bytes.fromhex("42 4f 4e 45 53 0d 0a 1a 00 01"):
        raise ValueError("not a save in format 1")
    at = 10
    for index in count():
        head = data[at : at + 8]
        length = int.from_bytes(head[:4], "big")
        sound_head = head[4:] == crc32(head[:4]).to_bytes(4, "big")
        end = at + (length + 13 if sound_head else 8)
        payload, foot = data[at + 8 : end - 5], data[end - 5 : end]
        if sound_head and foot == crc32(payload, index).to_bytes(4, "big") + b"\xb5":
            yield msgpack.unpackb(payload)
            at = end
        elif any(data[end - 1 :]):
            raise ValueError(f"frame {index} is damaged")
        else:
            return


def takes_a_position(entry):
    return "seat" in entry or entry["events"][0][0] in ("rebought", "ruled", "abandoned")


def standing(data):
    """The entries that have not been taken back."""
    kept = []
    for entry in entries(data):
        tag, *fields = entry["events"][0]
        if tag != "took_back":
            kept.append(entry)
            continue
        steps = [at for at, each in enumerate(kept) if takes_a_position(each)]
        for at in reversed(steps[-fields[0] :]):
            del kept[at]
    return kept


def standings(data):
    """The purses and the house's takings, leaving out any game still in play."""
    purses, house, names = {}, 0, []
    for entry in standing(data):
        for tag, *fields in entry["events"]:
            if tag in ("joined", "bought_in"):
                purses[fields[0]] = purses.get(fields[0], 0) + fields[1]
            elif tag == "cashed_out":
                purses[fields[0]] -= fields[1]
            elif tag == "gave":
                purses[fields[0]] -= fields[2]
                purses[fields[1]] += fields[2]
            elif tag == "game_started":
                names = fields[3]
            elif tag == "game_ended":
                purses.update(zip(names, fields[1], strict=True))
                house += fields[2]
            elif tag == "abandoned":
                purses.update(zip(names, fields[0], strict=True))
                house += fields[1]
    return purses, house


def seed_for(number):
    return blake2b(str(number).encode(), digest_size=32, person=b"bones seed").digest()


def faces(seed, number, dice):
    blocks = (blake2b(f"{number} {b}".encode(), key=seed, person=b"bones dice") for b in count())
    stream = (byte for block in blocks for byte in block.digest())
    return [next(b for b in stream if b < 256 - 256 % sides) % sides + 1 for sides in dice]


def throws(data):
    """For each throw that stands: its seed, its number and the faces that were saved."""
    seed, numbers = None, count()
    for entry in standing(data):
        tag, *fields = entry["events"][0]
        if tag in ("opened", "branched"):
            seed = fields[0]
        if "faces" in entry:
            yield seed, next(numbers), entry["faces"]
