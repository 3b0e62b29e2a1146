"""Picture files, made to order."""

from io import BytesIO

from PIL import Image

RED, BLUE = (255, 0, 0), (0, 0, 255)


def saved(picture, kind="PNG", **options):
    file = BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def plain(colour=RED, size=(40, 20)):
    return saved(Image.new("RGB", size, colour))


def opened(data):
    return Image.open(BytesIO(data))
