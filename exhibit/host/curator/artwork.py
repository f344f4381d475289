"""Logos and photographs, as cameras and designers save them."""

import warnings
from io import BytesIO
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING

from exhibit.core.content import Artwork
from exhibit.screen.palette import PANEL, PAPER, contrast

if TYPE_CHECKING:
    from PIL.Image import Image

KINDS = (".png", ".jpg", ".jpeg", ".webp", ".tif", ".tiff", ".gif", ".bmp")
FORMATS = ("PNG", "JPEG", "WEBP", "TIFF", "GIF", "BMP")
MOST_PIXELS = 50_000_000
SIDE = 1000  # pixels that are kept of the longer side


def read_artwork(path: Path) -> Artwork:
    """Raises ValueError. A transparent margin is cut off."""
    from PIL import Image, ImageCms, ImageOps  # only a museum with pictures needs it in memory

    too_large = ValueError(
        f"larger than {MOST_PIXELS // 10**6} million pixels, the limit; save a smaller copy"
    )
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=FORMATS) as file:
            if file.width * file.height > MOST_PIXELS:
                raise too_large
            share = SIDE / max(file.size)  # a JPEG is decoded at no larger a size than is needed
            file.draft(None, (ceil(file.width * share), ceil(file.height * share)))
            image = _in_srgb(ImageOps.exif_transpose(file))
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ImageCms.PyCMSError) as error:
        cause = getattr(error, "strerror", None)
        raise ValueError(cause or "not a picture that can be read; export it as PNG or JPEG") from error
    if not (visible := image.getbbox()):
        raise ValueError("the picture is wholly transparent")
    image = image.crop(visible)
    image.thumbnail((SIDE, SIDE), Image.Resampling.LANCZOS)
    return Artwork(*image.size, image.tobytes(), _is_dark(image))


def _in_srgb(image: "Image") -> "Image":
    from PIL import ImageCms

    profile = image.info.get("icc_profile")
    if image.mode.startswith("I"):  # a scan in 16-bit grey, which `convert` would clip to white
        image = image.convert("I").point(lambda level: level / 257)
    if profile and image.mode in ("RGB", "RGBA", "CMYK"):
        mode = "RGBA" if image.mode == "RGBA" else "RGB"
        srgb = ImageCms.createProfile("sRGB")
        image = ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode=mode) or image
    return image.convert("RGBA")


def _is_dark(image: "Image") -> bool:
    """Whether it is cut out, and more of it would be lost on our panels than on paper."""
    from PIL import Image

    sample = image.resize((48, 48), Image.Resampling.NEAREST).tobytes()
    inked = [
        (sample[at], sample[at + 1], sample[at + 2])
        for at in range(0, len(sample), 4)
        if sample[at + 3] > 127
    ]
    on_panel, on_paper = (sum(contrast(ink, ground) < 2 for ink in inked) for ground in (PANEL, PAPER))
    return len(inked) < 0.9 * 48 * 48 and on_panel > on_paper
