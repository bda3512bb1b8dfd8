// Lists: typed arrays for numbers, vectors, poses and transforms, and plain arrays for all else.
import { expected } from '../errors.js';
import type { Call, Codec, Result } from './call.js';
import type { Heap } from './heap.js';
import type { FlatCodec, Numbers } from './scalars.js';

/** How a whole list is copied. */
export interface Items<Out> {
  readonly itemSize: number;
  place(call: Call, value: unknown, name: string): [at: number, count: number];
  read(heap: Heap, at: number, count: number): Out;
}

export function requireList(value: unknown, name: string): asserts value is ArrayLike<unknown> {
  if (!Array.isArray(value) && !(ArrayBuffer.isView(value) && 'length' in value))
    throw expected(name, 'an array', value);
}

export function objects<Out>(codec: Codec<Out>): Items<Out[]> {
  return {
    itemSize: codec.size,
    place(call, value, name) {
      requireList(value, name);
      return [call.place(codec, value, (i) => `${name}[${i}]`), value.length];
    },
    read: (heap, at, count) => Array.from({ length: count }, (_, i) => codec.read(heap, at + i * codec.size)),
  };
}

/** It takes the numbers one after another, or an array of whole items. */
export function numbers<List extends Numbers>(
  codec: Codec,
  { List }: Pick<FlatCodec<unknown, List>, 'List'>,
): Items<List> {
  const width = codec.size / List.BYTES_PER_ELEMENT;
  return {
    itemSize: codec.size,
    place(call, given, name) {
      const value = given instanceof ArrayBuffer && codec.size === 1 ? new Uint8Array(given) : given;
      requireList(value, name);
      if (typeof value[0] !== 'number') return objects(codec).place(call, value, name);
      if (value.length % width !== 0) throw expected(name, `a multiple of ${width} numbers`, value);
      const at = call.allocate(value.length * List.BYTES_PER_ELEMENT);
      new List(call.heap.bytes.buffer, at, value.length).set(value as ArrayLike<number>);
      return [at, value.length / width];
    },
    read: (heap, at, count) => new List(heap.bytes.buffer, at, count * width).slice() as List,
  };
}

/** A pointer and a count: two arguments, or a field whose count lies `toCount` bytes from it. */
export function list<Out>(items: Items<Out>, toCount = 4): Codec<Out> {
  return {
    size: 4,
    write(call, at, value, name) {
      const [first, count] = items.place(call, value, name);
      call.heap.setU32(at, first);
      call.heap.setU32(at + toCount, count);
    },
    pass: (call, value, name) => call.args.push(...items.place(call, value, name)),
    read: (heap, at) => items.read(heap, heap.u32(at), heap.u32(at + toCount)),
  };
}

/** Most lists fit, and so take one call. */
const firstGuess = 1 << 17;

/** A call that is not `repeatable` is made once, and what does not fit is left out. */
export function returnsList<Out>(items: Items<Out>, repeatable = true): Result<Out> {
  return (call) => {
    const count = call.allocate(4);
    for (let capacity = Math.floor(firstGuess / items.itemSize); ; capacity = call.heap.u32(count)) {
      const at = call.allocate(capacity * items.itemSize);
      if (call.make(at, capacity, count) || !repeatable)
        return items.read(call.heap, at, Math.min(capacity, call.heap.u32(count)));
    }
  };
}

/** For a call that changes a list in place. The caller's own stays as it is. */
export function returnsChanged<Out>(items: Items<Out>, value: unknown, name: string): Result<Out> {
  return (call) => {
    const [at, count] = items.place(call, value, name);
    call.make(at, count);
    return items.read(call.heap, at, count);
  };
}
