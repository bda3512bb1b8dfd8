// Meshes, as typed arrays.
import { invalid } from '../errors.js';
import { MeshBufferLayout, MeshLayout } from '../generated/layouts.js';
import type { Call, Codec, Result } from './call.js';
import type { Heap } from './heap.js';
import { numbers, requireList } from './lists.js';
import { f32, u16, u32 } from './scalars.js';
import { checkKeys } from './structs.js';
import { tuple, vec2, vec3, vec4 } from './vectors.js';

/** Triangles, counter-clockwise from outside. Its arrays are yours: none is a view of Sunder's memory. */
export interface MeshData {
  /** Three numbers for each vertex. */
  positions: Float32Array;
  /** Three for each triangle. */
  indices: Uint32Array;
  normals?: Float32Array;
  /** Four for each vertex. The last is the sign of the bitangent. */
  tangents?: Float32Array;
  /** Linear RGBA. */
  colors?: Float32Array;
  /** Any number of sets, with two numbers for each vertex. */
  uvs: Float32Array[];
  /** The render material of each triangle. Without it, all are zero. */
  materials?: Uint16Array;
  /** Your own label for each triangle. Cut faces have `CUT_GROUP`. */
  groups?: Uint16Array;
}

/** With no `indices`, every three vertices are a triangle. */
export type MeshDataLike = { positions: ArrayLike<number>; uvs?: readonly ArrayLike<number>[] } & {
  [Key in Exclude<keyof MeshData, 'positions' | 'uvs'>]?: ArrayLike<number>;
};

export const triangles = numbers(tuple(u32, 3), u32);
const points = numbers(vec3, f32);
const uvSet = numbers(vec2, f32);

/** The lists that a mesh may lack, with what each has an item for. */
const attributes = [
  ['normals', points, 'vertexCount'],
  ['tangents', numbers(vec4, f32), 'vertexCount'],
  ['colors', numbers(vec4, f32), 'vertexCount'],
  ['materials', numbers(u16, u16), 'triangleCount'],
  ['groups', numbers(u16, u16), 'triangleCount'],
] as const;

const keys = ['positions', 'indices', 'uvs', ...attributes.map(([key]) => key)];

function writeMesh(call: Call, at: number, value: unknown, name: string): void {
  checkKeys(value, keys, name);
  const [positions, vertexCount] = points.place(call, value.positions, `${name}.positions`);
  if (!value.indices && vertexCount % 3 !== 0)
    throw invalid(`${name} has no indices, so it needs three vertices for each triangle, not ${vertexCount}`);
  const corners = value.indices ?? new Uint32Array(vertexCount).map((_, i) => i);
  const [indices, triangleCount] = triangles.place(call, corners, `${name}.indices`);
  const counts = { vertexCount, triangleCount };
  const fitted = ([first, count]: [number, number], per: keyof typeof counts, key: string): number => {
    const items = per === 'vertexCount' ? 'vertices' : 'triangles';
    if (count !== counts[per]) throw invalid(`${name}.${key} is for ${count} ${items}, but there are ${counts[per]}`);
    return first;
  };

  const uvs = value.uvs ?? [];
  requireList(uvs, `${name}.uvs`);
  if (typeof uvs[0] === 'number') throw invalid(`${name}.uvs must be a list of sets: put the one set in brackets`);
  const setSize = vertexCount * vec2.size;
  const uvSets = call.allocate(uvs.length * setSize);
  for (let i = 0; i < uvs.length; ++i) {
    const set = fitted(uvSet.place(call, uvs[i], `${name}.uvs[${i}]`), 'vertexCount', `uvs[${i}]`);
    call.heap.bytes.copyWithin(uvSets + i * setSize, set, set + setSize);
  }

  const fields = { structSize: MeshLayout.byteLength, ...counts, positions, indices, uvSets, uvSetCount: uvs.length };
  for (const [key, field] of Object.entries(fields))
    call.heap.setU32(at + MeshLayout[key as keyof typeof fields], field);
  for (const [key, items, per] of attributes) {
    if (value[key])
      call.heap.setU32(at + MeshLayout[key], fitted(items.place(call, value[key], `${name}.${key}`), per, key));
  }
}

function readMesh(heap: Heap, at: number, layout: typeof MeshLayout | typeof MeshBufferLayout): MeshData {
  const field = (key: keyof typeof layout): number => heap.u32(at + layout[key]);
  const vertexCount = field('vertexCount');
  const mesh: MeshData = {
    positions: points.read(heap, field('positions'), vertexCount),
    indices: triangles.read(heap, field('indices'), field('triangleCount')),
    uvs: [],
  };
  for (let i = 0; i < field('uvSetCount'); ++i)
    mesh.uvs.push(uvSet.read(heap, field('uvSets') + i * vertexCount * vec2.size, vertexCount));
  for (const [key, items, per] of attributes) {
    if (field(key)) Object.assign(mesh, { [key]: items.read(heap, field(key), field(per)) });
  }
  return mesh;
}

export const mesh: Codec<MeshData> = {
  size: MeshLayout.byteLength,
  write: writeMesh,
  read: (heap, at) => readMesh(heap, at, MeshLayout),
};

/** Calls once to count, and again to read. */
export const returnsMesh: Result<MeshData> = (call) => {
  const layout = MeshBufferLayout;
  const at = call.allocate(layout.byteLength);
  const field = (key: keyof typeof layout): number => call.heap.u32(at + layout[key]);
  const set = (key: keyof typeof layout, value: number): void => call.heap.setU32(at + layout[key], value);
  call.heap.check('sunder_mesh_buffer_init', at, layout.byteLength);
  call.make(at);
  if (field('vertexCount') === 0) return { positions: new Float32Array(), indices: new Uint32Array(), uvs: [] };

  const present = {
    normals: field('hasNormals'),
    tangents: field('hasTangents'),
    colors: field('hasColors'),
    materials: 1,
    groups: 1,
  };
  for (const [key, items, per] of attributes) if (present[key]) set(key, call.allocate(field(per) * items.itemSize));
  set('positions', call.allocate(field('vertexCount') * points.itemSize));
  set('indices', call.allocate(field('triangleCount') * triangles.itemSize));
  set('uvSets', call.allocate(field('uvSetCount') * field('vertexCount') * uvSet.itemSize));
  set('vertexCapacity', field('vertexCount'));
  set('triangleCapacity', field('triangleCount'));
  set('uvSetCapacity', field('uvSetCount'));
  call.make(at);
  return readMesh(call.heap, at, layout);
};
