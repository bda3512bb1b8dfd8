// Codecs for structs and their fields. The generated code gives their layouts.
import { expected, unknownKey } from '../errors.js';
import type { Call, Codec } from './call.js';
import { text } from './scalars.js';

export interface StructCodec<Out> extends Codec<Out> {
  readonly keys: readonly string[];
}

interface StructOptions {
  /** The C function that gives a def its defaults. */
  init?: string;
  /** For a struct with no such function, where zero will not do. */
  defaults?: object | string;
  /** The C function that fills it in from a name, which may then stand for it. */
  named?: string;
}

/** Throws at a misspelt key. Instances of classes, such as a `Box3`, may have keys of their own. */
export function checkKeys(
  value: unknown,
  keys: readonly string[],
  name: string,
): asserts value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null || ('length' in value && !keys.includes('length'))) {
    throw expected(name, 'an object', value);
  }
  if (Object.getPrototypeOf(value) !== Object.prototype) return;
  for (const key in value) if (!keys.includes(key)) throw unknownKey(name, key, keys);
}

/** Fields that are left out keep their defaults. */
export function struct<Out>(
  size: number,
  layout: Record<string, readonly [offset: number, codec: Codec]>,
  { init, defaults, named }: StructOptions = {},
): StructCodec<Out> {
  const keys = Object.keys(layout);
  const fields = Object.entries(layout).map(([key, [offset, codec]]) => ({ key, offset, codec }));

  const write = (call: Call, at: number, value: unknown, name: string): void => {
    if (named && typeof value === 'string') {
      call.heap.check(named, call.heap.u32(call.place(text, [value], () => name)), at);
      return;
    }
    checkKeys(value, keys, name || 'the options object');
    for (const { key, offset, codec } of fields) {
      if (value[key] != null) codec.write(call, at + offset, value[key], name ? `${name}.${key}` : key);
    }
  };

  return {
    size,
    keys,
    write,
    blank(call, at) {
      if (init) call.heap.check(init, at, size);
      else for (const { offset, codec } of fields) codec.blank?.(call, at + offset);
      if (defaults) write(call, at, defaults, '');
    },
    read(heap, at) {
      const value: Record<string, unknown> = {};
      for (const { key, offset, codec } of fields) value[key] = codec.read(heap, at + offset);
      return value as Out;
    },
  };
}

/** A field that counts only if the `has_` flag that lies `toFlag` bytes from it is set. */
export function flagged<Out>(codec: Codec<Out>, toFlag: number): Codec<Out | undefined> {
  return {
    size: codec.size,
    write(call, at, value, name) {
      codec.write(call, at, value, name);
      call.heap.setU32(at + toFlag, 1);
    },
    read: (heap, at) => (heap.u32(at + toFlag) ? codec.read(heap, at) : undefined),
  };
}

/** To one value, or to none. */
export function pointer<Out>(codec: Codec<Out>): Codec<Out | undefined> {
  const place = (call: Call, value: unknown, name: string): number =>
    value == null ? 0 : call.place(codec, [value], () => name);
  return {
    size: 4,
    write: (call, at, value, name) => call.heap.setU32(at, place(call, value, name)),
    pass: (call, value, name) => call.args.push(place(call, value, name)),
    read: (heap, at) => (heap.u32(at) ? codec.read(heap, heap.u32(at)) : undefined),
  };
}
