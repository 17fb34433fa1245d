import io
import struct
import subprocess
import sys
import zlib

import numpy as np
import pillow_heif
import pytest
from PIL import ExifTags, Image, PngImagePlugin

from tests.pictures import EXAMPLE_PHOTO, example, names, saved
from tests.tables import EXAMPLE_ROWS
from vision import PhotoError, read_cards, read_table
from vision.photo import LIMITS, open_photo
from vision.picture import MEGA

pillow_heif.register_heif_opener()

TURNS = Image.Transpose
STORED_AS = {  # What a camera did to the upright picture, for each EXIF orientation.
    2: TURNS.FLIP_LEFT_RIGHT,
    3: TURNS.ROTATE_180,
    4: TURNS.FLIP_TOP_BOTTOM,
    5: TURNS.TRANSPOSE,
    6: TURNS.ROTATE_90,
    7: TURNS.TRANSVERSE,
    8: TURNS.ROTATE_270,
}
QUICK = {
    "JPEG": {},
    "PNG": {"compress_level": 1},
    "WEBP": {"method": 0},
    "AVIF": {"speed": 10},
    "HEIF": {"enc_params": {"preset": "ultrafast"}},
}


def oriented(image, orientation, kind="JPEG"):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    stored = image.transpose(STORED_AS[orientation]) if orientation > 1 else image
    return saved(stored, kind, exif=exif.tobytes(), **QUICK[kind])


def sixteen_bit(image):
    return Image.fromarray(np.asarray(image.convert("L")).astype(np.uint16) * 257)


FORMS = {
    "progressive": lambda image: saved(image, progressive=True),
    "CMYK": lambda image: saved(image.convert("CMYK")),
    "greyscale": lambda image: saved(image.convert("L")),
    "multi-picture": lambda image: saved(
        image, "MPO", save_all=True, append_images=[image.resize((64, 48))]
    ),
    "video after the picture": lambda image: saved(image) + b"\0\0\0\x18ftypmp42" * 99,
    "alpha": lambda image: saved(image.convert("RGBA"), "PNG", **QUICK["PNG"]),
    "palette": lambda image: saved(image.quantize(method=2), "PNG", **QUICK["PNG"]),
    "16-bit": lambda image: saved(sixteen_bit(image), "PNG", **QUICK["PNG"]),
    **{f"orientation {n}": lambda image, n=n: oriented(image, n) for n in range(1, 9)},
    **{f"{kind} on its side": lambda image, kind=kind: oriented(image, 6, kind) for kind in QUICK},
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_photo_gives_the_same_table(form, tmp_path):
    content = FORMS[form](example())
    misnamed = tmp_path / "slika č.GIF"
    misnamed.write_bytes(content)
    assert names(read_table(content)) == EXAMPLE_ROWS
    assert np.array_equal(open_photo(misnamed).pixels, open_photo(content).pixels)


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory from /proc")
@pytest.mark.parametrize("size", [(8064, 6048), (16320, 12240)], ids=["48 MP", "200 MP"])
def test_a_huge_jpeg_is_read_within_the_memory_limit(size, tmp_path):
    file = tmp_path / "huge.jpg"
    example().resize(size, Image.Resampling.NEAREST).save(file)
    script = (
        "import sys, vision; print(vision.read_table(sys.argv[1]).table);"
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    table, kilobytes = subprocess.check_output(
        [sys.executable, "-c", script, file], cwd=EXAMPLE_PHOTO.parents[2], text=True
    ).splitlines()
    assert table == " / ".join(map(" ".join, EXAMPLE_ROWS))
    assert int(kilobytes) < 400_000


SOURCES = {
    "open file": lambda: io.BufferedReader(io.BytesIO(EXAMPLE_PHOTO.read_bytes())),
    "bytearray": lambda: bytearray(EXAMPLE_PHOTO.read_bytes()),
    "Pillow image": lambda: example().convert("RGBA"),
    "Pillow image on its side": lambda: Image.open(io.BytesIO(oriented(example(), 6))),
    "array": lambda: np.asarray(example()),
    "view of a BGR array": lambda: np.asarray(example())[..., ::-1].copy()[..., ::-1],
}


@pytest.mark.parametrize("kind", SOURCES)
def test_every_kind_of_source_can_be_read_twice(kind):
    source = SOURCES[kind]()
    assert names(read_table(source)) == EXAMPLE_ROWS
    assert len(read_cards(source)) == 12


def test_a_large_pillow_image_is_left_as_it_was():
    image = Image.open(io.BytesIO(saved(example().resize((4000, 3000)))))
    assert (open_photo(image).scale, image.size) == (2, (4000, 3000))


@pytest.mark.parametrize(
    ("shape", "dtype"),
    [((99, 99), "uint8"), ((3, 99, 99), "uint8"), ((99, 99, 4), "uint8"), ((99, 99, 3), "float32")],
)
def test_an_array_that_is_not_rgb_is_refused_with_its_shape_and_dtype(shape, dtype):
    with pytest.raises(PhotoError, match="not_an_rgb_array") as caught:
        read_table(np.zeros(shape, dtype))
    assert caught.value.facts == {"shape": shape, "dtype": dtype}


def test_images_and_arrays_are_refused_as_files_are():
    assert refusal(np.zeros((0, 99, 3), np.uint8)) == "photo_too_small"
    assert refusal(Image.new("RGB", (9, 9))) == "photo_too_small"
    assert refusal(Image.open(io.BytesIO(saved(example())[:9000]))) == "damaged_photo"


@pytest.mark.parametrize("source", [None, [1, 2], io.StringIO("text")])
def test_any_other_source_is_told_what_is_taken(source):
    with pytest.raises(TypeError, match="a file open in binary mode"):
        read_table(source)


def with_tag(kind, megabytes):
    tags, text = PngImagePlugin.PngInfo(), "x" * (megabytes * MEGA)
    if kind == "profile":
        return saved(Image.new("RGB", (64, 64)), "PNG", icc_profile=text.encode())
    getattr(tags, kind)("XML:com.adobe.xmp", text, zip=True)
    return saved(Image.new("RGB", (64, 64)), "PNG", pnginfo=tags)


@pytest.mark.parametrize("kind", ["add_text", "add_itxt", "profile"])
def test_large_tags_are_no_damage(kind):
    assert open_photo(with_tag(kind, 5)).size == (64, 64)
    assert refusal(with_tag(kind, 68)) == "tags_too_large"


def test_corners_are_in_pixels_of_the_file():
    large = read_table(saved(example().resize((4000, 3000))))
    small = read_table(EXAMPLE_PHOTO)
    centres = [np.mean(reading.cells[5].corners, 0) for reading in (large, small)]
    assert np.allclose(centres[0], 2 * centres[1], atol=15)


def refusal(source):
    with pytest.raises(PhotoError) as caught:
        open_photo(source)
    return caught.value.code


@pytest.mark.parametrize("kind", QUICK)
@pytest.mark.parametrize("kept", [0.02, 0.6])
def test_a_cut_off_file_is_called_that(kind, kept):
    content = saved(example().resize((400, 300)), kind, **QUICK[kind])
    assert refusal(content[: max(32, int(len(content) * kept))]) == "damaged_photo"


@pytest.mark.parametrize("options", [{}, {"progressive": True}, {"restart_marker_rows": 1}])
def test_a_jpeg_may_lack_its_end_marker_but_no_part_of_its_picture(options):
    content = saved(example().resize((400, 300)), **options)
    assert np.array_equal(open_photo(content[:-2]).pixels, open_photo(content).pixels)
    cuts = [len(content) - 60, *range(700, len(content) - 60, 397)]
    cuts += [content.find(b"\xff\xd3")] * ("restart_marker_rows" in options)
    assert {refusal(content[:cut]) for cut in cuts} == {"damaged_photo"}


def test_what_is_no_photo_is_named(tmp_path):
    assert refusal(b"") == "empty_file"
    assert refusal(b"%PDF-1.7 and so on") == "not_a_photo"
    assert refusal(b"\0\0\0\x18ftypmp42\0\0\0\0mp42isom") == "not_a_photo"
    assert refusal(saved(Image.new("RGB", (9, 9)))) == "photo_too_small"
    assert refusal(tmp_path / "absent.jpg") == "no_such_file"
    assert refusal(tmp_path) == "unreadable_file"


def claiming_size(content, width, height):
    """A small file whose header promises a huge picture."""
    if content.startswith(b"\x89PNG"):
        header = b"IHDR" + struct.pack(">II", width, height) + content[24:29]
        return content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:]
    frame = max(content.find(b"\xff\xc0\x00\x11"), content.find(b"\xff\xc2\x00\x11")) + 5
    return content[:frame] + struct.pack(">HH", height, width) + content[frame + 4 :]


@pytest.mark.parametrize(
    ("kind", "options", "side"),
    [
        ("PNG", {}, 8000),
        ("PNG", {}, 60000),
        ("JPEG", {}, 15000),
        ("JPEG", {"progressive": True, "subsampling": 0}, 11000),
    ],
)
def test_too_many_pixels_are_refused_from_the_header(kind, options, side):
    content = saved(Image.new("RGB", (64, 64)), kind, **options)
    assert refusal(claiming_size(content, side, side)) == "too_many_pixels"


def test_a_jpeg_with_a_scan_for_each_channel_has_the_limit_of_a_progressive_one():
    content = saved(Image.new("RGB", (64, 64)), progressive=True, subsampling=0)
    first, *_, last = content.split(b"\xff\xda")
    sequential = first.replace(b"\xff\xc2\x00\x11", b"\xff\xc0\x00\x11") + b"\xff\xda" + last
    assert refusal(claiming_size(sequential, 11000, 11000)) == "too_many_pixels"


def test_too_many_bytes_are_refused(tmp_path):
    with (tmp_path / "large.jpg").open("wb") as file:
        file.truncate(LIMITS["JPEG"].megabytes * MEGA + 1)
    assert refusal(tmp_path / "large.jpg") == "file_too_large"
    assert (
        refusal(b"RIFF....WEBPVP8 ".ljust(LIMITS["WEBP"].megabytes * MEGA + 1)) == "file_too_large"
    )
