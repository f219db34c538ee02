"""Entries of a ZIP archive, written and read in pieces so that the work can be cancelled."""

from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from workbench.engine.work import Work

MOST_BYTES = 2**31
MOST_JSON = 2**28
_PIECE = 2**19


def write_entry(archive: ZipFile, name: str, data: bytes | memoryview) -> Work[None]:
    with archive.open(name, "w", force_zip64=len(data) >= 2**30) as entry:
        for start in range(0, len(data), _PIECE):
            entry.write(data[start : start + _PIECE])
            yield None


def read_entry(archive: ZipFile, name: str) -> Work[bytearray]:
    """The archive's checksum is tested at the entry's end."""
    # The other methods unpack without a bound on the output.
    if archive.getinfo(name).compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise ValueError("unknown compression")
    data = bytearray()
    with archive.open(name) as entry:
        while piece := entry.read(_PIECE):
            data += piece
            yield None
    return data
