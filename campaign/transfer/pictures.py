"""Uploads are decoded and drawn afresh, so nothing of the file survives but its pixels."""

import struct
import warnings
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
# Troth's own limit is lower, and refuses such a picture before it is decoded.
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)


def read(file: IO[bytes]) -> Picture:
    too_big = Refusal(
        f"That picture has over {limits.PORTRAIT_PIXELS // 10**6} megapixels.", field="portrait"
    )
    try:
        with Image.open(file, formats=FORMATS) as image:
            if image.width * image.height > limits.PORTRAIT_PIXELS:
                raise too_big
            image.draft("RGB", LARGE)
            large = _eight_bit(ImageOps.exif_transpose(image)).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_big from None
    except OSError, LookupError, RuntimeError, SyntaxError, TypeError, ValueError, struct.error:
        # Each of Pillow's decoders reports a damaged file in its own way.
        raise Refusal(
            "That is not a picture. Use a JPEG, PNG, WebP, GIF or AVIF file.", field="portrait"
        ) from None
    large = _shrunk(large)
    return Picture(small=_encoded(ImageOps.fit(large, SMALL, centering=CROP_CENTER)), large=_encoded(large))


def _eight_bit(image: Image.Image) -> Image.Image:
    # Pillow would clip a 16-bit gray scan to white instead of scaling it.
    return image.point(lambda shade: shade / 256) if image.mode == "I;16" else image


def _shrunk(image: Image.Image) -> Image.Image:
    # Pillow's thumbnail() leaves a very thin picture no pixels at all.
    factor = max(1, image.width / LARGE[0], image.height / LARGE[1])
    width, height = (max(1, round(side / factor)) for side in image.size)
    return image.resize((width, height), reducing_gap=2)


def _encoded(image: Image.Image) -> bytes:
    image.info.clear()
    image.save(encoded := BytesIO(), "WEBP", quality=82)
    return encoded.getvalue()
