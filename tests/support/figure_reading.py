"""What a figure's file shows, read back without the code that drew it."""

from xml.etree import ElementTree

import numpy as np
import shapely
from PIL import Image, ImageSequence

from tessellife.app.views.colours.palette import theme_palette


def live_colour(kind=0, theme="light"):
    colour = theme_palette(theme).colours(np.array([kind]), np.array([1], np.uint8))[0]
    return tuple(int(colour).to_bytes(4)[1:])


def pixels(path):
    with Image.open(path) as image:
        return np.array(image.convert("RGB"))


def frames(path):
    with Image.open(path) as image:
        return [np.array(frame.convert("RGB")) for frame in ImageSequence.Iterator(image)]


class Svg:
    def __init__(self, path):
        self.root = ElementTree.parse(path).getroot()
        self.texts = [text.text for text in self.root.findall(".//{*}text")]
        self.places = [
            [float(edge.get(key)) for key in ("x", "y", "width", "height")]
            for edge in self.root.findall("{*}rect[@class='frame']")
        ]

    def tiles(self, phase=0, state="live"):
        """(polygon on the page, colour) for each tile."""
        return [
            (
                shapely.Polygon([point.split(",") for point in tile.get("points").split()]),
                tuple(bytes.fromhex(group.get("fill")[1:])),
            )
            for group in self.root.findall(f"{{*}}g[@id='phase-{phase}']/{{*}}g[@class='{state}']")
            for tile in group
        ]

    def centres(self, phase=0):
        """Of the live tiles, from the panel's corner."""
        centroids = shapely.centroid([polygon for polygon, _ in self.tiles(phase)])
        return shapely.get_coordinates(centroids) - self.places[phase][:2]
