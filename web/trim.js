// Cuts the engine down to the functions that some requests run, so that the page starts on a small download.
//
// Every other function becomes a trap. So the trimmed engine either answers just as the whole one would, or does not
// answer at all, and then `src/engine.ts` loads the whole one and asks again.

const CODE_SECTION = 10;
const I32_CONST = 0x41;
const I32_STORE8 = [0x3a, 0, 0];
/** No locals, `unreachable`, `end`. */
const TRAP = Uint8Array.of(0, 0x00, 0x0b);

/** @typedef {(request: object, looksAtTheClock?: number) => void} Ask It is late after so many looks at the clock. */

/**
 * @param {Uint8Array} wasm
 * @param {(ask: Ask) => void} rehearse Makes the requests that the trimmed engine must be able to answer.
 */
export function trimmed(wasm, rehearse) {
  // Each function sets the byte of its number. Rust puts the stack first, so these lie at its far, unused end.
  const marking = withBodies(wasm, (body, number) => {
    const start = afterLocals(body);
    const mark = Uint8Array.of(I32_CONST, ...leb128(number), I32_CONST, 1, ...I32_STORE8);
    return Buffer.concat([body.subarray(0, start), mark, body.subarray(start)]);
  });
  const marks = memoryAfter(marking, rehearse);
  return withBodies(wasm, (body, number) => (marks[number] ? body : TRAP));
}

/**
 * @param {Uint8Array<ArrayBuffer>} wasm
 * @param {(ask: Ask) => void} rehearse
 */
function memoryAfter(wasm, rehearse) {
  let looksLeft = 0;
  const worker = { reply() {}, progress() {}, is_late: () => looksLeft-- <= 0 };
  const instance = new WebAssembly.Instance(new WebAssembly.Module(wasm), { worker });
  const engine = /** @type {import("./src/protocol.ts").Exports} */ (/** @type {unknown} */ (instance.exports));
  rehearse((request, looksAtTheClock = Infinity) => {
    looksLeft = looksAtTheClock;
    const bytes = Buffer.from(JSON.stringify(request));
    const address = engine.reserve(bytes.length);
    new Uint8Array(engine.memory.buffer).set(bytes, address);
    engine.answer();
  });
  return new Uint8Array(engine.memory.buffer);
}

/**
 * A module with other bodies for its functions.
 * @param {Uint8Array} wasm
 * @param {(body: Uint8Array, number: number) => Uint8Array} change
 */
function withBodies(wasm, change) {
  const module = new Cursor(wasm);
  module.take(8);
  while (module.take(1)[0] !== CODE_SECTION) module.take(module.number());
  const head = wasm.subarray(0, module.at);
  const code = new Cursor(module.take(module.number()));
  const bodies = Array.from({ length: code.number() }, (_, number) => change(code.take(code.number()), number));
  const section = Buffer.concat([leb128(bodies.length), ...bodies.flatMap((body) => [leb128(body.length), body])]);
  return Buffer.concat([head, leb128(section.length), section, wasm.subarray(module.at)]);
}

/**
 * Where a body's instructions begin. Before them are pairs of a count and a type.
 * @param {Uint8Array} body
 */
function afterLocals(body) {
  const cursor = new Cursor(body);
  for (let numbers = 2 * cursor.number(); numbers > 0; numbers--) cursor.number();
  return cursor.at;
}

/**
 * The last byte stays below 64, so that it reads the same with a sign and without.
 * @param {number} number
 * @returns {Uint8Array}
 */
function leb128(number) {
  return number < 64 ? Uint8Array.of(number) : Uint8Array.of(number | 128, ...leb128(number >> 7));
}

class Cursor {
  at = 0;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
  }

  /** @param {number} length */
  take(length) {
    this.at += length;
    if (this.at > this.bytes.length) throw new Error("the engine's module ends too soon");
    return this.bytes.subarray(this.at - length, this.at);
  }

  /** @returns {number} An unsigned LEB128. */
  number() {
    const [byte] = this.take(1);
    return byte < 128 ? byte : byte - 128 + 128 * this.number();
  }
}
