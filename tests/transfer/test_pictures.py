from io import BytesIO
from random import Random

import pytest
from PIL import ExifTags, Image

from campaign.transfer import pictures
from rules.refusals import Refusal

NOT_A_PICTURE = "That is not a picture. Use a JPEG, PNG, WebP, GIF or AVIF file."


def saved(image, kind="PNG", **options):
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def large(content):
    return Image.open(BytesIO(pictures.read(BytesIO(content)).large))


def refusal(content):
    with pytest.raises(Refusal) as caught:
        pictures.read(BytesIO(content))
    assert caught.value.field == "portrait"
    return caught.value.message


@pytest.mark.parametrize("kind", pictures.FORMATS)
def test_each_format_becomes_a_large_and_a_small_webp(kind):
    picture = pictures.read(BytesIO(saved(Image.new("RGB", (300, 600), "red"), kind)))
    images = [Image.open(BytesIO(content)) for content in (picture.large, picture.small)]
    assert [(image.format, image.size) for image in images] == [("WEBP", (256, 512)), ("WEBP", (96, 96))]


@pytest.mark.parametrize(("size", "kept"), [((40, 30), (40, 30)), ((1, 1), (1, 1)), ((5000, 1), (512, 1))])
def test_a_picture_is_never_enlarged_or_shrunk_to_nothing(size, kept):
    assert large(saved(Image.new("RGB", size))).size == kept


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_nothing_but_the_pixels_survives(kind):
    exif = Image.Exif()
    exif[ExifTags.Base.Artist] = "SECRET"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSMapDatum] = "SECRET"
    extras = {"exif": exif, "xmp": b"SECRET", "icc_profile": b"SECRET", "comment": "SECRET"}
    picture = pictures.read(BytesIO(saved(Image.new("RGB", (8, 8)), kind, **extras) + b"SECRET"))
    assert b"SECRET" not in picture.large + picture.small


def test_a_phone_s_sideways_photo_is_turned_upright():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    assert large(saved(Image.new("RGB", (40, 20)), "JPEG", exif=exif)).size == (20, 40)


def test_a_token_keeps_its_transparent_ground():
    assert large(saved(Image.new("RGBA", (8, 8), (0, 0, 0, 0)))).getpixel((4, 4))[3] == 0


@pytest.mark.parametrize(
    ("mode", "gray", "kind"), [("L", 128, "PNG"), ("I;16", 32768, "PNG"), ("CMYK", (0, 0, 0, 127), "JPEG")]
)
def test_a_gray_stays_gray_in_any_color_mode(mode, gray, kind):
    assert large(saved(Image.new(mode, (8, 8), gray), kind)).getpixel((4, 4)) == (128, 128, 128)


def test_an_animation_becomes_one_still():
    frames = [Image.new("RGB", (8, 8), color) for color in ("red", "blue")]
    assert large(saved(frames[0], "GIF", save_all=True, append_images=frames[1:])).n_frames == 1


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"Dear diary",
        b'<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>',
        saved(Image.new("RGB", (8, 8)), "TIFF"),
        saved(Image.linear_gradient("L"))[:200],
        saved(Image.new("RGB", (8, 8)), "AVIF").replace(b"av01", b"none"),
    ],
    ids=["empty", "text", "svg", "tiff", "cut short", "damaged avif"],
)
def test_what_is_not_a_whole_picture_of_a_known_format_is_refused(content):
    assert refusal(content) == NOT_A_PICTURE


@pytest.mark.filterwarnings("ignore:::PIL")
@pytest.mark.parametrize("kind", pictures.FORMATS)
def test_a_damaged_file_is_read_or_refused_and_never_crashes(kind):
    exif, random, messages = Image.Exif(), Random(1), set()
    exif.update({ExifTags.Base.Orientation: 6, ExifTags.Base.Artist: "Wren", ExifTags.Base.XResolution: 72})
    whole = saved(Image.new("RGB", (8, 8), "red"), kind, exif=exif)
    for _ in range(40):
        damaged = bytearray(whole)
        damaged[random.randrange(len(whole))] = random.randrange(12)
        try:
            pictures.read(BytesIO(damaged))
        except Refusal as refused:
            messages.add(refused.message)
    assert messages == {NOT_A_PICTURE}


@pytest.mark.parametrize("side", [8_001, 60_000])
def test_a_small_file_that_claims_too_many_pixels_is_refused_without_being_decoded(side):
    gif = saved(Image.new("P", (1, 1)), "GIF")
    assert (
        refusal(gif[:6] + side.to_bytes(2, "little") * 2 + gif[10:]) == "That picture has over 64 megapixels."
    )
