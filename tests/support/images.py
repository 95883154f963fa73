"""Writes small TIFF, PSD, BMP, EXR and DDS files from rows of pixels, each a tuple of samples."""

import struct


def samples(rows):
    return [sample for row in rows for pixel in row for sample in pixel]


def tiff(rows, code="B", order="<", planar=False, **tags):
    """Uncompressed. `code` is struct's for a sample, and a tag such as t274=3 is a list or a number."""
    count = len(rows[0][0])
    planes = [samples(rows)[c::count] for c in range(count)] if planar else [samples(rows)]
    strips = [struct.pack(f"{order}{len(plane)}{code}", *plane) for plane in planes]
    fields = {256: len(rows[0]), 257: len(rows), 258: [8 * struct.calcsize(code)] * count, 262: 2 if count > 2 else 1,
              273: [8 + i * len(strips[0]) for i in range(len(strips))], 277: count, 279: [len(strips[0])] * len(strips),
              284: 1 + planar, 339: [3 if code in "efd" else 2 if code.islower() else 1] * count,
              **({338: [0] * (count - 3)} if count > 3 else {}), **{int(name[1:]): value for name, value in tags.items()}}
    body, entries = b"".join(strips), b""
    for tag, value in sorted(fields.items()):
        values = value if isinstance(value, list) else [value]
        data = struct.pack(f"{order}{len(values)}H", *values).ljust(4, b"\0")
        if len(data) > 4:
            data, body = struct.pack(order + "I", 8 + len(body)), body + data
        entries += struct.pack(order + "HHI", tag, 3, len(values)) + data
    return ((b"II" if order == "<" else b"MM") + struct.pack(order + "HI", 42, 8 + len(body)) + body
            + struct.pack(order + "H", len(fields)) + entries + bytes(4))


def psd(rows, code="B", packed=False, transparent=False, merged=True, palette=b""):
    count = len(rows[0][0])
    lines = [struct.pack(f">{len(row)}{code}", *(pixel[c] for pixel in row)) for c in range(count) for row in rows]
    if packed:
        lines = [bytes([257 - len(line), line[0]]) if len(set(line)) == 1 < len(line) else bytes([len(line) - 1]) + line
                 for line in lines]
        lines.insert(0, struct.pack(f">{len(lines)}H", *map(len, lines)))
    resources = b"8BIM" + struct.pack(">HHII?x", 1057, 0, 5, 1, merged)
    return (b"8BPS" + struct.pack(">H6xHIIHHI", 1, count, len(rows), len(rows[0]), 8 * struct.calcsize(code),
                                  2 if palette else 3 if count > 2 else 1, len(palette))
            + palette + struct.pack(">I", len(resources)) + resources
            + struct.pack(">IIhH", 6, 2, -1 if transparent else 1, packed) + b"".join(lines))


def bmp(rows):
    lines = [bytes(sample for pixel in row for sample in pixel[::-1]) + bytes(len(row) % 4) for row in reversed(rows)]
    return b"BM" + struct.pack("<I4xIIiiHH24x", 0, 54, 40, len(rows[0]), len(rows), 1, 24) + b"".join(lines)


def exr(rows, names="RGB", code="f", compression=0, tile=None):
    def attribute(name, kind, data):
        return f"{name}\0{kind}\0".encode() + struct.pack("<I", len(data)) + data

    order = sorted(range(len(names)), key=lambda c: names[c])
    box = struct.pack("<4i", 0, 0, len(rows[0]) - 1, len(rows) - 1)
    channels = b"".join(f"{names[c]}\0".encode() + struct.pack("<4i", 1 + (code == "f"), 0, 1, 1) for c in order)
    head = b"v/1\x01" + struct.pack("<I", 0x202 if tile else 2) + b"".join(attribute(*parts) for parts in [
        ("channels", "chlist", channels + b"\0"), ("compression", "compression", bytes([compression])),
        ("dataWindow", "box2i", box), ("displayWindow", "box2i", box), ("lineOrder", "lineOrder", b"\0"),
        ("pixelAspectRatio", "float", struct.pack("<f", 1)), ("screenWindowCenter", "v2f", bytes(8)),
        ("screenWindowWidth", "float", struct.pack("<f", 1)),
        *([("tiles", "tiledesc", struct.pack("<IIx", tile, tile))] if tile else [])]) + b"\0"
    chunks, across, down = [], tile or len(rows[0]), tile or 1
    for y in range(0, len(rows), down):
        for x in range(0, len(rows[0]), across):
            data = b"".join(struct.pack("<" + code, pixel[c]) for row in rows[y:y + down] for c in order for pixel in row[x:x + across])
            chunks.append((struct.pack("<2i8x", x // across, y // down) if tile else struct.pack("<i", y)) + struct.pack("<i", len(data)) + data)
    offsets = [len(head) + 8 * len(chunks) + sum(map(len, chunks[:i])) for i in range(len(chunks))]
    return head + struct.pack(f"<{len(chunks)}Q", *offsets) + b"".join(chunks)


def dds(width, height, data, fourcc=None, dxgi=None, masks=(0xff0000, 0xff00, 0xff, 0), bits=24):
    code = "DX10" if dxgi else fourcc
    return (b"DDS " + struct.pack("<7I44x2I4s5I5I", 124, 0x1007, height, width, 0, 0, 0, 32, 4 if code else 0x40 + bool(masks[3]),
                                  (code or "").encode(), bits, *masks, 0x1000, 0, 0, 0, 0)
            + (struct.pack("<5I", dxgi, 3, 0, 1, 0) if dxgi else b"") + data)
