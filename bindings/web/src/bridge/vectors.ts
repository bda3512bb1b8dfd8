// Vectors go in as arrays or as anything with `x`, `y` and so on, which covers those of three.js and Rapier.
import { expected } from '../errors.js';
import { f32, f64, type FlatCodec, type Numbers } from './scalars.js';

export interface Vec2 {
  x: number;
  y: number;
}
export interface Vec3 extends Vec2 {
  z: number;
}
export interface Vec4 extends Vec3 {
  w: number;
}
export type Quat = Vec4;

export type Vec2Like = Readonly<Vec2> | ArrayLike<number>;
export type Vec3Like = Readonly<Vec3> | ArrayLike<number>;
export type Vec4Like = Readonly<Vec4> | ArrayLike<number>;
/** In an array, `w` comes last. */
export type QuatLike = Vec4Like;

/** A fixed number of numbers. */
export function tuple<List extends Numbers>(item: FlatCodec<number, List>, length: number): FlatCodec<number[], List> {
  return {
    size: item.size * length,
    List: item.List,
    write(call, at, value, name) {
      const items = value as ArrayLike<unknown> | null | undefined;
      if (items?.length !== length) throw expected(name, `${length} numbers`, value);
      for (let i = 0; i < length; ++i) item.write(call, at + i * item.size, items[i], `${name}[${i}]`);
    },
    read: (heap, at) => Array.from(new item.List(heap.bytes.buffer, at, length)),
  };
}

function vector<Out, List extends Numbers>(
  item: FlatCodec<number, List>,
  axes: string,
  make: (numbers: Numbers) => Out,
): FlatCodec<Out, List> {
  const array = tuple(item, axes.length);
  const keys = axes.split('');
  return {
    ...array,
    write(call, at, value, name) {
      if (typeof value !== 'object' || value === null || !keys.every((key) => key in value)) {
        array.write(call, at, value, name);
        return;
      }
      keys.forEach((key, i) =>
        item.write(call, at + i * item.size, (value as Record<string, unknown>)[key], `${name}.${key}`),
      );
    },
    read: (heap, at) => make(new item.List(heap.bytes.buffer, at, keys.length)),
  };
}

const two = (n: Numbers): Vec2 => ({ x: n[0], y: n[1] });
const three = (n: Numbers): Vec3 => ({ x: n[0], y: n[1], z: n[2] });
const four = (n: Numbers): Vec4 => ({ x: n[0], y: n[1], z: n[2], w: n[3] });

export const vec2 = vector(f32, 'xy', two);
export const vec3 = vector(f32, 'xyz', three);
export const vec4 = vector(f32, 'xyzw', four);
export const dvec2 = vector(f64, 'xy', two);
export const dvec3 = vector(f64, 'xyz', three);
