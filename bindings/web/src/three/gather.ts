// All that an object draws, as one mesh.
import { type InstancedMesh, type Material, Matrix4, type Mesh, type Object3D } from 'three';
import type { MeshData } from '../bridge/meshes.js';
import { invalid, SunderError } from '../errors.js';
import { relative } from './spaces.js';
import { computeNormals, readVertices, uvNames, type Vertices } from './vertices.js';

export interface Gathered {
  data: MeshData;
  /** What `data.materials` refers to. Those of a single mesh keep their places. */
  materials: Material[];
  /** In the order of their vertices. An `InstancedMesh` is there once for each instance. */
  meshes: Mesh[];
  /** For each of those. */
  triangleCounts: number[];
}

interface Part extends Vertices {
  indices: Uint32Array;
  materials: Uint16Array;
}

/** The object itself counts even if it is hidden, as it often is by the time that it breaks. */
export function meshesUnder(object: Object3D): Mesh[] {
  const own = 'isMesh' in object && (object as Mesh).geometry.hasAttribute('position') ? [object as Mesh] : [];
  return [...own, ...object.children.filter((child) => child.visible).flatMap(meshesUnder)];
}

function worldMatrices(mesh: Mesh): Matrix4[] {
  if ('isBatchedMesh' in mesh) throw invalid('a BatchedMesh cannot be read: give the meshes that it was made from');
  if (!('isInstancedMesh' in mesh)) return [mesh.matrixWorld];
  const { count, instanceMatrix } = mesh as InstancedMesh;
  return Array.from({ length: count }, (_, i) =>
    new Matrix4().fromArray(instanceMatrix.array, 16 * i).premultiply(mesh.matrixWorld),
  );
}

/** The triangles that three.js would draw: those of the draw range and, with a list of materials, of the groups. */
function readTriangles(
  { geometry, material }: Mesh,
  firstMaterial: number,
  mirrored: boolean,
): Pick<Part, 'indices' | 'materials'> {
  const { index, drawRange } = geometry;
  const total = Math.min((index ?? geometry.getAttribute('position')).count, drawRange.start + drawRange.count);
  const groups = Array.isArray(material)
    ? geometry.groups.filter((group) => material.at(group.materialIndex ?? 0))
    : [{ start: 0, count: total }];
  const spans = groups.map(({ start, count, materialIndex = 0 }) => {
    const first = Math.max(start, drawRange.start);
    return { first, triangles: Math.max(0, Math.floor((Math.min(start + count, total) - first) / 3)), materialIndex };
  });

  const materials = new Uint16Array(spans.reduce((sum, span) => sum + span.triangles, 0));
  const indices = new Uint32Array(3 * materials.length);
  let next = 0;
  for (const { first, triangles, materialIndex } of spans) {
    materials.fill(firstMaterial + materialIndex, next, next + triangles);
    for (let i = 0; i < 3 * triangles; ++i) {
      const corner = first + (mirrored ? i + 2 - 2 * (i % 3) : i);
      indices[3 * next + i] = index ? index.getX(corner) : corner;
    }
    next += triangles;
  }
  return { indices, materials };
}

function join<List extends Float32Array | Uint32Array | Uint16Array>(
  Type: new (length: number) => List,
  lists: List[],
): List {
  if (lists.length === 1) return lists[0];
  const all = new Type(lists.reduce((sum, list) => sum + list.length, 0));
  lists.reduce((next, list) => (all.set(list, next), next + list.length), 0);
  return all;
}

/** There are always normals and UVs, as cut faces need them even where the outside does not. */
function merge(parts: Part[]): MeshData {
  const filled = (pick: (part: Part) => Float32Array | undefined, width: number, filler: number): Float32Array =>
    join<Float32Array>(
      Float32Array,
      parts.map((part) => pick(part) ?? new Float32Array((part.positions.length / 3) * width).fill(filler)),
    );
  const uvSets = Math.max(1, ...uvNames.map((_, set) => (parts.some((part) => part.uvs[set]) ? set + 1 : 0)));
  const data = {
    positions: filled((part) => part.positions, 3, 0),
    normals: filled((part) => part.normals ?? computeNormals(part.positions, part.indices), 3, 0),
    tangents: parts.every((part) => part.tangents) ? filled((part) => part.tangents, 4, 0) : undefined,
    colors: parts.some((part) => part.colors) ? filled((part) => part.colors, 4, 1) : undefined,
    uvs: Array.from({ length: uvSets }, (_, set) => filled((part) => part.uvs[set], 2, 0)),
    materials: join<Uint16Array>(
      Uint16Array,
      parts.map((part) => part.materials),
    ),
  };
  let firstVertex = 0;
  for (const { indices, positions } of parts) {
    if (firstVertex > 0) indices.forEach((index, i) => (indices[i] = index + firstVertex));
    firstVertex += positions.length / 3;
  }
  return {
    ...data,
    indices: join<Uint32Array>(
      Uint32Array,
      parts.map((part) => part.indices),
    ),
  };
}

/** `space` takes that of the result to the world's. */
export function gather(object: Object3D, space: Matrix4, from = meshesUnder(object)): Gathered {
  object.updateWorldMatrix(true, false);
  object.updateMatrixWorld(true);
  const firstMaterials = new Map<Mesh['material'], number>();
  const [materials, meshes, parts]: [Material[], Mesh[], Part[]] = [[], [], []];
  for (const mesh of from) {
    const firstMaterial = firstMaterials.get(mesh.material) ?? materials.length;
    if (!firstMaterials.has(mesh.material)) materials.push(...[mesh.material].flat());
    firstMaterials.set(mesh.material, firstMaterial);
    for (const world of worldMatrices(mesh).filter((matrix) => matrix.determinant() !== 0)) {
      const placed = relative(space, world);
      meshes.push(mesh);
      parts.push({ ...readVertices(mesh, placed), ...readTriangles(mesh, firstMaterial, placed.determinant() < 0) });
    }
  }
  if (!parts.some((part) => part.indices.length > 0)) {
    throw new SunderError(
      'bad_mesh',
      `${object.name ? `"${object.name}"` : 'the source'} draws no triangles: it needs a visible mesh whose scale is not zero`,
    );
  }
  return { data: merge(parts), materials, meshes, triangleCounts: parts.map((part) => part.materials.length) };
}
