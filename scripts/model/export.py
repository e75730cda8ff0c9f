"""Writes an encoder as an INT8 ONNX file."""

from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic

from encoder import Encoder


def export(encoder: Encoder, path: Path) -> None:
    with TemporaryDirectory() as directory:
        unquantised = Path(directory) / "float.onnx"
        torch.onnx.export(
            encoder.eval(),
            (torch.ones(1, 8, dtype=torch.int64),),
            unquantised,
            input_names=["input_ids"],
            output_names=["logits"],
            dynamic_axes={"input_ids": {1: "length"}},
            opset_version=17,
            dynamo=False,
        )
        # Seven-bit weights cannot overflow on processors without VNNI, so every machine gives the same bands.
        quantize_dynamic(
            unquantised,
            path,
            op_types_to_quantize=["MatMul", "Gather"],
            per_channel=True,
            reduce_range=True,
            weight_type=QuantType.QInt8,
        )
