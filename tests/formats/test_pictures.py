import struct
import subprocess
import sys
import zlib
from contextlib import suppress
from random import Random

import pytest
from PIL import ExifTags, Image, ImageCms

from app.formats.pictures import read_picture
from app.formats.problems import Problem
from tests.pictures import BLUE, RED, opened, plain, saved

KINDS = ["PNG", "JPEG", "WEBP", "GIF", "BMP", "AVIF"]


def read(data, side=64):
    return opened(read_picture(data, side)).convert("RGBA")


def about(*colour):
    return pytest.approx(colour, abs=8)


def red_then_blue(size=(200, 100)):
    picture = Image.new("RGB", size, RED)
    picture.paste(BLUE, (size[0] // 2, 0, *size))
    return picture


def noise():
    return Image.frombytes("RGB", (48, 48), Random(1).randbytes(48 * 48 * 3))


def png_claiming(width, height):
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)
    return plain()[:12] + header + struct.pack(">I", zlib.crc32(header)) + plain()[33:]


def jpeg_claiming(width, height, **options):
    file = saved(Image.new("RGB", (257, 258)), "JPEG", **options)
    return file.replace(struct.pack(">HH", 258, 257), struct.pack(">HH", height, width), 1)


def gif_claiming(side):
    file = saved(Image.new("P", (257, 257)), "GIF", disposal=2)
    return file.replace(struct.pack("<HH", 257, 257), struct.pack("<HH", side, side))


@pytest.mark.parametrize("kind", KINDS)
def test_a_picture_is_shrunk_and_keeps_its_shape(kind):
    picture = read(saved(red_then_blue(), kind))
    assert picture.size == (64, 32)
    assert picture.getpixel((8, 16)) == about(*RED, 255)


@pytest.mark.parametrize(("size", "shrunk"), [((40, 20), (40, 20)), ((9000, 1), (64, 1))])
def test_a_small_picture_is_not_enlarged_and_a_thin_one_does_not_vanish(size, shrunk):
    assert read(plain(size=size)).size == shrunk


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF"])
@pytest.mark.parametrize(("orientation", "on_top"), [(6, RED), (8, BLUE)])
def test_a_photograph_is_turned_upright(kind, orientation, on_top):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    picture = read(saved(red_then_blue(), kind, exif=exif))
    assert picture.size == (32, 64)
    assert picture.getpixel((16, 8)) == about(*on_top, 255)


@pytest.mark.parametrize(
    ("mode", "colour", "kind", "shown"),
    [
        ("CMYK", (0, 255, 255, 0), "JPEG", (*RED, 255)),
        ("I;16", 0x8000, "PNG", (128, 128, 128, 255)),
        ("L", 128, "JPEG", (128, 128, 128, 255)),
        ("1", 1, "PNG", (255, 255, 255, 255)),
        ("LA", (200, 128), "PNG", (200, 200, 200, 128)),
        ("RGBA", (*BLUE, 128), "PNG", (*BLUE, 128)),
    ],
)
def test_every_kind_of_pixel_keeps_its_colour(mode, colour, kind, shown):
    assert read(saved(Image.new(mode, (99, 99), colour), kind)).getpixel((9, 9)) == about(*shown)


@pytest.mark.parametrize(("mode", "kind"), [("P", "PNG"), ("P", "GIF"), ("RGB", "PNG")])
def test_a_transparent_colour_stays_transparent(mode, kind):
    source = red_then_blue().convert(mode)
    picture = read(saved(source, kind, transparency=source.getpixel((0, 0))))
    assert picture.getpixel((8, 16))[3] == 0
    assert picture.getpixel((56, 16)) == about(*BLUE, 255)


@pytest.mark.parametrize("kind", ["GIF", "PNG", "WEBP", "MPO"])
def test_an_animation_becomes_its_first_frame(kind):
    first, second = (Image.new("RGB", (20, 20), colour) for colour in (RED, BLUE))
    still = opened(read_picture(saved(first, kind, save_all=True, append_images=[second]), 64))
    assert (still.n_frames, still.convert("RGB").getpixel((9, 9))) == (1, about(*RED))


@pytest.mark.parametrize("alpha", [255, 128])
def test_a_colour_profile_is_applied(alpha):
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    file = saved(Image.new("RGBA", (20, 20), (*RED, alpha)), icc_profile=swapped)
    assert read(file).getpixel((9, 9)) == about(*BLUE, alpha)


@pytest.mark.parametrize("damage", [{"icc_profile": b"junk"}, {"exif": b"Exif\0\0junk"}])
@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_damaged_metadata_does_not_spoil_good_pixels(kind, damage):
    assert read(saved(red_then_blue(), kind, **damage)).getpixel((8, 16)) == about(*RED, 255)


def test_nothing_but_the_pixels_is_kept():
    exif = Image.Exif()
    exif[ExifTags.Base.Artist] = "private"
    file = saved(red_then_blue(), "JPEG", exif=exif, xmp=b"private", comment="private")
    assert b"private" not in read_picture(file + b"private", 64)


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (b"", "empty"),
        (b'<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg"/>', "export it as PNG"),
        (b"<!DOCTYPE html><body><svg></svg>", "web page"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(64), "HEIC"),
        (b"\0\0\0\x18ftypmif1\0\0\0\0mif1heic" + bytes(64), "HEIC"),
        (b"%PDF-1.7", "PNG, JPEG, WebP or GIF"),
    ],
    ids=["empty", "svg", "html", "heic", "heif", "pdf"],
)
def test_what_is_no_picture_is_refused_by_name(file, cause):
    with pytest.raises(Problem, match=cause):
        read(file)


@pytest.mark.parametrize("kind", KINDS)
def test_half_a_file_is_refused(kind):
    whole = saved(noise(), kind)
    with pytest.raises(Problem, match=r"cut short|not a whole"):
        read(whole[: len(whole) // 2])


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize("kind", KINDS)
def test_a_damaged_file_is_read_or_refused_and_nothing_else(kind):
    whole, random = saved(noise(), kind), Random(kind)
    for _ in range(60):
        damaged = bytearray(whole)
        for _ in range(3):
            damaged[random.randrange(200)] = random.randrange(256)
        with suppress(Problem):
            assert max(read(bytes(damaged)).size) <= 64


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (png_claiming(6000, 6000), "25 megapixels"),
        (png_claiming(60_000, 60_000), "110 megapixels"),
        (png_claiming(1, 20_000_000), "30000 pixels long"),
        (jpeg_claiming(6000, 6000, progressive=True), "25 megapixels"),
        (gif_claiming(65_535), "110 megapixels"),
    ],
    ids=["png", "huge png", "thin png", "progressive jpeg", "gif"],
)
def test_too_many_pixels_are_refused_unread(file, cause):
    with pytest.raises(Problem, match=cause):
        read(file)


@pytest.mark.skipif(sys.platform != "linux", reason="limits the address space")
def test_a_photograph_of_108_megapixels_is_read_in_less_memory_than_its_pixels_take():
    script = """
import resource, sys
from app.formats.pictures import read_picture
resource.setrlimit(resource.RLIMIT_AS, (300_000_000,) * 2)
sys.stdout.buffer.write(read_picture(sys.stdin.buffer.read(), 512))
"""
    file = jpeg_claiming(12_000, 9000)
    ran = subprocess.run([sys.executable, "-c", script], input=file, capture_output=True)
    assert ran.returncode == 0, ran.stderr
    assert opened(ran.stdout).size == (512, 384)
