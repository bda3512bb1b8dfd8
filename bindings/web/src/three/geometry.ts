// Sunder's meshes as three.js's geometries.
import { BufferAttribute, BufferGeometry } from 'three';
import type { MeshData } from '../bridge/meshes.js';
import { uvNames } from './vertices.js';

type Attribute = [name: string, values: Float32Array, width: number];

function attributesOf({ positions, normals, tangents, colors, uvs }: MeshData): Attribute[] {
  const all = [
    ['position', positions, 3],
    ['normal', normals, 3],
    ['tangent', tangents, 4],
    ['color', colors, 4],
    ...uvNames.map((name, set) => [name, uvs[set], 2]),
  ];
  return all.filter(([, values]) => values) as Attribute[];
}

/** It takes over the mesh's arrays. Triangles are sorted by material, with a group for each. */
export function toGeometry(mesh: MeshData): BufferGeometry {
  const geometry = new BufferGeometry();
  for (const [name, values, width] of attributesOf(mesh))
    geometry.setAttribute(name, new BufferAttribute(values, width));

  const runs = runsOf(mesh.materials ?? new Uint16Array(mesh.indices.length / 3));
  const isSorted = runs.every((run, i) => i === 0 || runs[i - 1].material < run.material);
  const indices = isSorted ? mesh.indices : new Uint32Array(mesh.indices.length);
  let next = 0;
  for (const { material, start, end } of runs.sort((a, b) => a.material - b.material)) {
    if (!isSorted) indices.set(mesh.indices.subarray(start, end), next);
    if (geometry.groups.at(-1)?.materialIndex !== material) geometry.addGroup(next, 0, material);
    geometry.groups[geometry.groups.length - 1].count += end - start;
    next += end - start;
  }
  return geometry.setIndex(new BufferAttribute(indices, 1));
}

/** The stretches of indices that have one material. */
function runsOf(materials: Uint16Array): { material: number; start: number; end: number }[] {
  const runs = [];
  for (let first = 0, last = 0; first < materials.length; first = last) {
    while (last < materials.length && materials[last] === materials[first]) ++last;
    runs.push({ material: materials[first], start: 3 * first, end: 3 * last });
  }
  return runs;
}

/** A geometry for each material, with only the vertices that it uses. */
export function splitByMaterial(mesh: MeshData): Map<number, BufferGeometry> {
  const { groups, index } = toGeometry(mesh);
  const split = new Map<number, BufferGeometry>();
  for (const { start, count, materialIndex = 0 } of groups) {
    const used: number[] = [];
    const places = new Int32Array(mesh.positions.length / 3).fill(-1);
    const indices = (index?.array as Uint32Array).slice(start, start + count).map((vertex) => {
      if (places[vertex] < 0) places[vertex] = used.push(vertex) - 1;
      return places[vertex];
    });
    const geometry = new BufferGeometry().setIndex(new BufferAttribute(indices, 1));
    for (const [name, values, width] of attributesOf(mesh)) {
      const kept = new Float32Array(used.length * width);
      for (let i = 0; i < used.length; ++i)
        for (let k = 0; k < width; ++k) kept[i * width + k] = values[used[i] * width + k];
      geometry.setAttribute(name, new BufferAttribute(kept, width));
    }
    split.set(materialIndex, geometry);
  }
  return split;
}
