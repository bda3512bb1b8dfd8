// Lists that are too long or too frequent for an object each, and so cross as a typed array for each field.
import { expected, invalid } from '../errors.js';
import { BoneWeightsLayout, InstanceMoveLayout, ShapeLayout } from '../generated/layouts.js';
import type { Codec } from './call.js';
import type { Heap } from './heap.js';
import { type Items, numbers } from './lists.js';
import { f32, u16 } from './scalars.js';
import { checkKeys } from './structs.js';
import { tuple, vec4 } from './vectors.js';

/** Where to draw the instances that have moved. */
export interface Moves {
  ids: Uint32Array;
  /** Ten numbers for each: position, rotation and scale. */
  transforms: Float32Array;
  /** By id, the local pose of each that is skinned: ten numbers for each bone. */
  joints: Map<number, Float32Array>;
}

/** Four of each for every vertex. Its weights add up to one. */
export interface BoneWeights {
  bones: Uint16Array;
  weights: Float32Array;
}
export type BoneWeightsLike = Record<keyof BoneWeights, ArrayLike<number>>;

const transforms = numbers(tuple(f32, 10), f32);

export const moves: Items<Moves> = {
  itemSize: InstanceMoveLayout.byteLength,
  place() {
    throw invalid('moves can only be read');
  },
  read(heap, first, count) {
    const all: Moves = { ids: new Uint32Array(count), transforms: new Float32Array(10 * count), joints: new Map() };
    const { byteLength, id, transform, joints, jointsCount } = InstanceMoveLayout;
    for (let i = 0, at = first; i < count; ++i, at += byteLength) {
      all.ids[i] = heap.u32(at + id);
      for (let k = 0; k < 10; ++k) all.transforms[10 * i + k] = heap.view.getFloat32(at + transform + 4 * k, true);
      const bones = heap.u32(at + jointsCount);
      if (bones > 0) all.joints.set(all.ids[i], transforms.read(heap, heap.u32(at + joints), bones));
    }
    return all;
  },
};

const weightColumns = [
  ['bones', numbers(tuple(u16, 4), u16)],
  ['weights', numbers(vec4, f32)],
] as const;

export const boneWeights: Items<BoneWeights> = {
  itemSize: BoneWeightsLayout.byteLength,
  place(call, value, name) {
    checkKeys(value, ['bones', 'weights'], name);
    const placed = weightColumns.map(([key, items]) => items.place(call, value[key], `${name}.${key}`));
    const count = placed[0][1];
    if (placed[1][1] !== count) throw expected(`${name}.weights`, `as long as its bones`, value.weights);
    const first = call.allocate(count * this.itemSize);
    weightColumns.forEach(([key, { itemSize }], column) => {
      for (let i = 0, from = placed[column][0]; i < count; ++i, from += itemSize) {
        call.heap.bytes.copyWithin(first + i * this.itemSize + BoneWeightsLayout[key], from, from + itemSize);
      }
    });
    return [first, count];
  },
  read(heap, first, count) {
    const at = (k: number): number => first + (k >> 2) * this.itemSize;
    return {
      bones: new Uint16Array(4 * count).map((_, k) => u16.read(heap, at(k) + BoneWeightsLayout.bones + 2 * (k & 3))),
      weights: new Float32Array(4 * count).map((_, k) =>
        f32.read(heap, at(k) + BoneWeightsLayout.weights + 4 * (k & 3)),
      ),
    };
  },
};

const samples = numbers(f32, f32);

/** The `heights` of a shape, whose count is its columns times its rows. Those are written first. */
export const heights: Codec<Float32Array> = {
  size: 4,
  write(call, at, value, name) {
    const [first, count] = samples.place(call, value, name);
    const needed = sampleCount(call.heap, at);
    if (count !== needed) throw expected(name, `${needed} numbers, for its columns times its rows`, value);
    call.heap.setU32(at, first);
  },
  read: (heap, at) => samples.read(heap, heap.u32(at), sampleCount(heap, at)),
};

function sampleCount(heap: Heap, heightsAt: number): number {
  const shape = heightsAt - ShapeLayout.heights;
  return heap.u32(shape + ShapeLayout.columns) * heap.u32(shape + ShapeLayout.rows);
}
