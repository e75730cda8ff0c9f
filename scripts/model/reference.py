"""Writes a random-weight INT8 encoder of LANCET-Nano's size, for scripts/bench/model.ts to time."""

from argparse import ArgumentParser
from pathlib import Path

from encoder import Encoder, Shape
from export import export

LANCET_SHAPE = Shape(vocabulary=32_100, layers=12, feed_forward=3072, width=768, heads=12)

if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, help="the ONNX file to write, about 110 MB")
    export(Encoder(LANCET_SHAPE), parser.parse_args().output)
