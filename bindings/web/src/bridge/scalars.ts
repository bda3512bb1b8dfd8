// Codecs for numbers, flags, ids, enums and text.
import { expected } from '../errors.js';
import type { Call, Codec } from './call.js';
import type { Argument, Heap } from './heap.js';

export type Numbers = Float32Array | Float64Array | Uint8Array | Uint16Array | Uint32Array | Int32Array;

export interface NumbersType<List extends Numbers> {
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): List;
  readonly BYTES_PER_ELEMENT: number;
}

/** A type that holds nothing but numbers of one kind, so that a list of it is one typed array. */
export interface FlatCodec<Out, List extends Numbers> extends Codec<Out> {
  readonly List: NumbersType<List>;
}

type Convert<Stored> = (value: unknown, name: string, call: Call) => Stored;

function scalar<Stored extends Argument, Out>(
  size: number,
  convert: Convert<Stored>,
  store: (view: DataView, at: number, stored: Stored) => void,
  read: (heap: Heap, at: number) => Out,
): Codec<Out> {
  return {
    size,
    read,
    write(call, at, value, name) {
      const stored = convert(value, name, call); // It may grow the memory.
      store(call.heap.view, at, stored);
    },
    pass: (call, value, name) => call.args.push(convert(value, name, call)),
  };
}

function word<Out>(convert: Convert<number>, read: (stored: number, heap: Heap) => Out): Codec<Out> {
  return scalar(
    4,
    convert,
    (view, at, n) => view.setUint32(at, n, true),
    (heap, at) => read(heap.u32(at), heap),
  );
}

function real(value: unknown, name: string): number {
  if (typeof value !== 'number' || Number.isNaN(value)) throw expected(name, 'a number', value);
  return value;
}

function whole(least: number, most: number): (value: unknown, name: string) => number {
  return (value, name) => {
    if (typeof value === 'number' && Number.isInteger(value) && value >= least && value <= most) return value;
    throw expected(name, `a whole number from ${least} to ${most}`, value);
  };
}

function long(value: unknown, name: string): bigint {
  const bits = Number.isSafeInteger(value) ? BigInt(value as number) : value;
  if (typeof bits === 'bigint' && BigInt.asUintN(64, bits) === bits) return bits;
  throw expected(name, 'a whole number that is not negative', value);
}

function flat<List extends Numbers>(
  List: NumbersType<List>,
  convert: Convert<number>,
  type: NumberType,
): FlatCodec<number, List> {
  const [set, get] = [`set${type}`, `get${type}`] as const;
  const store = (view: DataView, at: number, n: number): void => view[set](at, n, true);
  return { ...scalar(List.BYTES_PER_ELEMENT, convert, store, (heap, at) => heap.view[get](at, true)), List };
}
type NumberType = 'Float32' | 'Float64' | 'Uint8' | 'Uint16' | 'Uint32' | 'Int32';

const unsigned = whole(0, 2 ** 32 - 1);

export const f32 = flat<Float32Array>(Float32Array, real, 'Float32');
export const f64 = flat<Float64Array>(Float64Array, real, 'Float64');
export const u8 = flat<Uint8Array>(Uint8Array, whole(0, 255), 'Uint8');
export const u16 = flat<Uint16Array>(Uint16Array, whole(0, 65535), 'Uint16');
export const u32 = flat<Uint32Array>(Uint32Array, unsigned, 'Uint32');
export const i32 = flat<Int32Array>(Int32Array, whole(-(2 ** 31), 2 ** 31 - 1), 'Int32');

const storeLong = (view: DataView, at: number, bits: bigint): void => view.setBigUint64(at, bits, true);

export const u64 = scalar(8, long, storeLong, (heap, at) => heap.view.getBigUint64(at, true));

/** The null id is `0n`, which is falsy. */
export const id = scalar(
  8,
  (value, name) => {
    if (typeof value !== 'bigint') throw expected(name, 'an id that the world gave', value);
    return value;
  },
  storeLong,
  (heap, at) => u64.read(heap, at),
);

/** A mesh, instance or collider of a feed goes by its index alone, which no two share in one read. */
export const itemId: Codec<number> = {
  size: 8,
  write: (...all) => u32.write(...all),
  read: (heap, at) => heap.u32(at),
};

export const flag = word((value, name) => {
  if (typeof value !== 'boolean') throw expected(name, 'true or false', value);
  return Number(value);
}, Boolean);

/** Numbers pass too, for custom channels. */
export function enumeration<Name extends string>(
  names: readonly Name[],
): Codec<Name> & { numberOf(value: unknown, name: string): number } {
  const numberOf = (value: unknown, name: string): number => {
    if (typeof value === 'number') return unsigned(value, name);
    if (!names.includes(value as Name)) throw expected(name, `one of "${names.join('", "')}"`, value);
    return names.indexOf(value as Name);
  };
  return { ...word(numberOf, (stored) => names[stored] ?? stored), numberOf };
}

const encoder = new TextEncoder();

function encode(value: unknown, name: string): Uint8Array {
  if (typeof value !== 'string') throw expected(name, 'a string', value);
  return encoder.encode(value + '\0');
}

/** A `const char*`. Null stands for the empty string. */
export const text = word(
  (value, name, call) => {
    const bytes = encode(value ?? '', name);
    const at = call.allocate(bytes.length);
    call.heap.bytes.set(bytes, at);
    return at;
  },
  (at, heap) => (at === 0 ? '' : heap.text(at)),
);

/** A `char[size]`. */
export function shortText(size: number): Codec<string> {
  return {
    size,
    write(call, at, value, name) {
      const bytes = encode(value, name);
      if (bytes.length > size) throw expected(name, `shorter than ${size} bytes`, value);
      call.heap.bytes.set(bytes, at);
    },
    read: (heap, at) => heap.text(at),
  };
}
