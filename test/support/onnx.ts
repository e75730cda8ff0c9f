// Tiny ONNX networks, written straight as protobuf. The field numbers are those of onnx.proto.

const FLOAT = 1;
const INT64 = 7;

function varint(value: number): Buffer {
  const bytes = [];
  let rest = value;
  for (; rest > 127; rest = Math.floor(rest / 128)) bytes.push((rest % 128) + 128);
  return Buffer.from([...bytes, rest]);
}

type Field = [number: number, value: number | string | Buffer];

function message(...fields: Field[]): Buffer {
  return Buffer.concat(
    fields.flatMap(([number, value]) =>
      typeof value === "number"
        ? [varint(number * 8), varint(value)]
        : [varint(number * 8 + 2), varint(Buffer.byteLength(value)), Buffer.from(value)],
    ),
  );
}

const repeated = (number: number, values: Field[1][]) => values.map((value): Field => [number, value]);

function constant(name: string, shape: number[], data: Float32Array | BigInt64Array): Buffer {
  const type = data instanceof Float32Array ? FLOAT : INT64;
  return message(...repeated(1, shape), [2, type], [8, name], [9, Buffer.from(data.buffer)]);
}

function port(name: string, type: number, shape: (number | string)[]): Buffer {
  const dimensions = shape.map((size) => message([typeof size === "number" ? 1 : 2, size]));
  return message([1, name], [2, message([1, message([1, type], [2, message(...repeated(1, dimensions))])])]);
}

function node(operator: string, inputs: string[], output: string, attributes: Record<string, number> = {}) {
  const integers = Object.entries(attributes).map(([name, value]) => message([1, name], [3, value], [20, 2]));
  return message(...repeated(1, inputs), [2, output], [4, operator], ...repeated(5, integers));
}

function network(nodes: Buffer[], constants: Buffer[], inputs: string[], output: Buffer): Buffer {
  const ports = inputs.map((name) => port(name, INT64, [1, "length"]));
  const graph = message(
    ...repeated(1, nodes),
    [2, "tiny"],
    ...repeated(5, constants),
    ...repeated(11, ports),
    [12, output],
  );
  return message([1, 8], [7, graph], [8, message([2, 13])]);
}

function table(rows: number[][]): Buffer {
  return constant("table", [rows.length, rows[0].length], new Float32Array(rows.flat()));
}

/** Shaped like the built-in model. Its two logits are the sums of its tokens' rows. */
export function summingClassifier(rows: number[][]): Buffer {
  return network(
    [
      node("Gather", ["table", "input_ids"], "rows"),
      node("ReduceSum", ["rows", "axis"], "logits", { keepdims: 0 }),
    ],
    [table(rows), constant("axis", [1], new BigInt64Array([1n]))],
    ["input_ids"],
    port("logits", FLOAT, [1, 2]),
  );
}

/** Shaped like LANCET's encoder. A token's vector is its row times its attention mask. */
export function lookupEncoder(rows: number[][]): Buffer {
  return network(
    [
      node("Gather", ["table", "input_ids"], "rows"),
      node("Cast", ["attention_mask"], "mask", { to: FLOAT }),
      node("Unsqueeze", ["mask", "axis"], "column"),
      node("Mul", ["rows", "column"], "hidden"),
    ],
    [table(rows), constant("axis", [1], new BigInt64Array([2n]))],
    ["input_ids", "attention_mask"],
    port("hidden", FLOAT, [1, "length", rows[0].length]),
  );
}
