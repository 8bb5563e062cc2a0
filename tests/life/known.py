"""Published values that several tests check."""

# RLE, lifespan, and the population then.
METHUSELAHS = [
    ("6bo$2o$bo3b3o!", 130, 0),
    ("ob2o$3o$bo!", 148, 28),
    ("3o$obo$obo!", 173, 55),
    ("3o2$bo$bo$bo!", 243, 46),
    ("b2o$2o$bo!", 1103, 116),
    ("bo$3bo$2o2b3o!", 5206, 633),
    ("o3b3o$3o2bo$bo!", 17331, 1744),
]
