/** Makes an encoder's 8-bit weights from the published floats. */
import { open, readFile, writeFile, type FileHandle } from "node:fs/promises";
import { join } from "node:path";
import { lengthOf, OWN_BYTES, type Part, type Recipe } from "./recipe";

const FLOAT_BYTES = Float32Array.BYTES_PER_ELEMENT;
/** So many floats are read at a time, which keeps memory low and the process responsive. */
const CHUNK = 2 ** 18;
/** Adding this to a double leaves no fraction, so the sum is rounded half to even, as PyTorch does. */
const NO_FRACTION = 1.5 * 2 ** 52;

function floatsAt(bytes: Buffer, at: number, count: number): Float32Array {
  // A copy, since `at` need not be a multiple of four.
  return new Float32Array(Uint8Array.from(bytes.subarray(at, at + FLOAT_BYTES * count)).buffer);
}

/** The arithmetic of `Int8Linear` and `Int8Embedding` in the training code, in 32 bits as there. */
async function quantised(
  { at, rows, columns, row_scales, column_scales }: Part & { kind: "matrix" },
  published: FileHandle,
  own: Buffer,
): Promise<Int8Array> {
  const isLinear = column_scales !== undefined;
  const byRow = floatsAt(own, row_scales, rows);
  const byColumn = isLinear
    ? floatsAt(own, column_scales, columns)
    : new Float32Array(columns).fill(1);
  const [rowStep, columnStep] = isLinear ? [1, rows] : [columns, 1];
  const integers = new Int8Array(rows * columns);
  const height = Math.ceil(CHUNK / columns);
  for (let first = 0; first < rows; first += height) {
    const floats = new Float32Array(Math.min(height, rows - first) * columns);
    await published.read(floats, 0, floats.byteLength, at + FLOAT_BYTES * first * columns);
    for (let row = first, cell = 0; cell < floats.length; row++) {
      for (let column = 0; column < columns; column++, cell++) {
        const scaled = Math.fround(Math.fround(floats[cell] / byColumn[column]) / byRow[row]);
        integers[row * rowStep + column * columnStep] = scaled + NO_FRACTION - NO_FRACTION;
      }
    }
  }
  return integers;
}

/** Writes the files of weights into `folder`. `source` is the published file, already verified. */
export async function assembleWeights(
  recipe: Recipe,
  source: string,
  folder: string,
  { signal, onProgress }: { signal?: AbortSignal; onProgress(share: number): void },
): Promise<void> {
  const own = await readFile(join(recipe.folder, OWN_BYTES));
  const all = Object.values(recipe.weights).flat();
  const total = all.reduce((sum, part) => sum + lengthOf(part), 0);
  const published = await open(source);
  let done = 0;

  async function* bytesOf(parts: Part[]): AsyncGenerator<Uint8Array | Int8Array> {
    for (const part of parts) {
      if (part.kind === "matrix") yield await quantised(part, published, own);
      else if (part.kind === "own") yield own.subarray(part.at, part.at + part.bytes);
      else yield (await published.read(Buffer.alloc(part.bytes), 0, part.bytes, part.at)).buffer;
      onProgress((done += lengthOf(part)) / total);
    }
  }

  try {
    for (const [file, parts] of Object.entries(recipe.weights))
      await writeFile(join(folder, file), bytesOf(parts), { signal });
  } finally {
    await published.close();
  }
}
