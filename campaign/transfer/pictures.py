"""Uploads are decoded and drawn afresh, so nothing of the file survives but its pixels."""

from io import BytesIO
from typing import IO

from PIL import Image, ImageOps

from campaign import limits
from campaign.actions.portraits import Picture
from rules.refusals import Refusal

FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF")
LARGE, SMALL = (512, 512), (96, 96)
# Faces sit in the upper part of a tall picture.
CROP_CENTER = (0.5, 0.15)


def read(file: IO[bytes]) -> Picture:
    too_big = Refusal(
        f"That picture has over {limits.PORTRAIT_PIXELS // 10**6} megapixels.", field="portrait"
    )
    try:
        with Image.open(file, formats=FORMATS) as image:
            if image.width * image.height > limits.PORTRAIT_PIXELS:
                raise too_big
            image.draft("RGB", LARGE)
            large = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_big from None
    except (OSError, SyntaxError, ValueError):
        raise Refusal(
            "That is not a picture. Use a JPEG, PNG, WebP, GIF or AVIF file.", field="portrait"
        ) from None
    large.thumbnail(LARGE)
    return Picture(small=_encoded(ImageOps.fit(large, SMALL, centering=CROP_CENTER)), large=_encoded(large))


def _encoded(image: Image.Image) -> bytes:
    image.info.clear()
    image.save(encoded := BytesIO(), "WEBP", quality=82)
    return encoded.getvalue()
