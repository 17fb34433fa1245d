"""What Pillow does not say about a JPEG's scans."""

import io
import re

from PIL.JpegImagePlugin import JpegImageFile

_START_OF_SCAN = b"\xff\xda"
_SCAN_HEADER_BYTES, _BYTES_FOR_EACH_LAYER = 6, 2
_COEFFICIENTS = 64
# After a scan's marker and length: how many layers, two bytes for each, then the first and last
# coefficient, and in the low half of a byte how many of their bits are still to come.
_SCAN = re.compile(rb"\xff\xda..(\x01..|\x02.{4}|\x03.{6}|\x04.{8})(.)(.)(.)", re.DOTALL)


def has_one_scan(content: bytes) -> bool:
    image, first_scan_data = _opened(content)
    header = first_scan_data - _SCAN_HEADER_BYTES - _BYTES_FOR_EACH_LAYER * image.layers
    return not image.info.get("progressive") and content.endswith(_START_OF_SCAN, 0, header)


def has_every_scan(content: bytes) -> bool:
    image, first_scan_data = _opened(content)
    first_scan = content.rfind(_START_OF_SCAN, 0, first_scan_data)  # Not a thumbnail's.
    finished = sum(
        layers[0] * (ord(last) - ord(first) + 1)
        for layers, first, last, bits in _SCAN.findall(content, first_scan)
        if not ord(bits) & 0x0F
    )
    return bool(finished >= _COEFFICIENTS * image.layers)


def _opened(content: bytes) -> tuple[JpegImageFile, int]:
    stream = io.BytesIO(content)
    return JpegImageFile(stream), stream.tell()
