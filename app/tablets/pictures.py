"""The pictures that pupils choose their secret two from. Each is drawn in `static/icons/pictures.svg`."""

from app.rules import phrase

PICTURES = {
    "sun": phrase("Sun"),
    "moon": phrase("Moon"),
    "star": phrase("Star"),
    "house": phrase("House"),
    "tree": phrase("Tree"),
    "flower": phrase("Flower"),
    "apple": phrase("Apple"),
    "ice-cream": phrase("Ice cream"),
    "car": phrase("Car"),
    "boat": phrase("Boat"),
    "rocket": phrase("Rocket"),
    "umbrella": phrase("Umbrella"),
    "heart": phrase("Heart"),
    "crown": phrase("Crown"),
    "glasses": phrase("Glasses"),
    "pencil": phrase("Pencil"),
}
