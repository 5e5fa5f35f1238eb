"""Between the library's pixels and Qt's."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter

from untypeset.pdf.raster import Raster


def image_of(raster: Raster, pixel_ratio: float = 1.0) -> QImage:
    view = QImage(raster.samples, raster.width, raster.height, 3 * raster.width, QImage.Format.Format_RGB888)
    image = view.convertToFormat(QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(pixel_ratio)
    return image


def on_white(image: QImage) -> QImage:
    result = QImage(image.size(), QImage.Format.Format_RGB888)
    result.fill(Qt.GlobalColor.white)
    with QPainter(result) as painter:
        painter.drawImage(result.rect(), image)
    return result


def raster_of(image: QImage) -> Raster:
    """Dark on light, as the model knows print, even if it was snipped from a dark window."""
    flat = on_white(image)
    if flat.scaled(1, 1, mode=Qt.TransformationMode.SmoothTransformation).pixelColor(0, 0).lightnessF() < 0.5:
        flat.invertPixels()
    data, stride = bytes(flat.constBits()), flat.bytesPerLine()
    rows = (data[y * stride : y * stride + 3 * flat.width()] for y in range(flat.height()))
    return Raster(flat.width(), flat.height(), b"".join(rows))
