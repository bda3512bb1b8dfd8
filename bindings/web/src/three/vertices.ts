// The vertices of one mesh as they are drawn: unpacked, morphed, skinned, and moved into another space.
import {
  BufferAttribute,
  BufferGeometry,
  type InterleavedBufferAttribute,
  Matrix3,
  Matrix4,
  type Mesh,
  type SkinnedMesh,
  Vector3,
} from 'three';
import { SunderError } from '../errors.js';

export const uvNames = ['uv', 'uv1', 'uv2', 'uv3'];
const getters = ['getX', 'getY', 'getZ', 'getW'] as const;

/** Interleaved, quantised and half-float attributes all come out as plain floats. Missing components are one. */
function unpack(attribute: BufferAttribute | InterleavedBufferAttribute, width: number): Float32Array {
  const { array, count, itemSize } = attribute;
  if (array instanceof Float32Array && itemSize === width && !('data' in attribute))
    return array.slice(0, count * width);
  const values = new Float32Array(count * width).fill(1);
  getters.slice(0, Math.min(width, itemSize)).forEach((get, k) => {
    for (let i = 0; i < count; ++i) values[i * width + k] = attribute[get](i);
  });
  return values;
}

export function readAttribute(
  { geometry, name: meshName }: Mesh,
  name: string,
  width: number,
): Float32Array | undefined {
  if (!geometry.hasAttribute(name)) return undefined;
  const [attribute, { count }] = [geometry.getAttribute(name), geometry.getAttribute('position')];
  if (attribute.count < count) {
    throw new SunderError(
      'bad_mesh',
      `the mesh "${meshName}" has ${count} positions, but its "${name}" has ${attribute.count} items`,
    );
  }
  return unpack(attribute, width).subarray(0, count * width);
}

function readMorphed(mesh: Mesh, name: 'position' | 'normal'): Float32Array | undefined {
  const base = readAttribute(mesh, name, 3);
  if (!base || !mesh.morphTargetInfluences) return base;
  const values = base.slice();
  mesh.geometry.morphAttributes[name]?.forEach((target, t) => {
    const share = mesh.morphTargetInfluences?.[t];
    if (!share) return;
    unpack(target, 3).forEach(
      (value, i) => (values[i] += share * (mesh.geometry.morphTargetsRelative ? value : value - base[i])),
    );
  });
  return values;
}

/** Gives the matrix of each vertex. It is one object, which is written again for each. */
function skinMatrices(mesh: SkinnedMesh, placed: Matrix4): (vertex: number) => Matrix4 {
  const { bones, boneInverses } = mesh.skeleton;
  const matrices = bones.map((bone, i) => {
    bone.updateWorldMatrix(true, false);
    return placed
      .clone()
      .multiply(mesh.bindMatrixInverse)
      .multiply(bone.matrixWorld)
      .multiply(boneInverses[i])
      .multiply(mesh.bindMatrix);
  });
  const [indices, weights] = [readAttribute(mesh, 'skinIndex', 4), readAttribute(mesh, 'skinWeight', 4)];
  if (!indices || !weights) return () => placed;
  const sum = new Matrix4();
  return (vertex) => {
    sum.elements.fill(0);
    for (let k = 4 * vertex; k < 4 * vertex + 4; ++k) {
      if (weights[k] !== 0) matrices[indices[k]].elements.forEach((n, e) => (sum.elements[e] += weights[k] * n));
    }
    return sum;
  };
}

export interface Vertices {
  positions: Float32Array;
  normals?: Float32Array;
  tangents?: Float32Array;
  colors?: Float32Array;
  uvs: (Float32Array | undefined)[];
}

export function readVertices(mesh: Mesh, placed: Matrix4): Vertices {
  const positions = readMorphed(mesh, 'position') ?? new Float32Array();
  const [normals, tangents] = [readMorphed(mesh, 'normal'), readAttribute(mesh, 'tangent', 4)];
  const skinned = isSkinned(mesh) && skinMatrices(mesh, placed);
  if (skinned || !placed.equals(new Matrix4())) {
    const vector = new Vector3();
    const normalMatrix = new Matrix3().getNormalMatrix(placed);
    const handedness = Math.sign(placed.determinant());
    for (let i = 0; i < positions.length / 3; ++i) {
      const matrix = skinned ? skinned(i) : placed;
      if (skinned) normalMatrix.getNormalMatrix(matrix);
      vector
        .fromArray(positions, 3 * i)
        .applyMatrix4(matrix)
        .toArray(positions, 3 * i);
      if (normals)
        vector
          .fromArray(normals, 3 * i)
          .applyNormalMatrix(normalMatrix)
          .toArray(normals, 3 * i);
      if (tangents)
        tangents.set(
          [...vector.fromArray(tangents, 4 * i).transformDirection(matrix), tangents[4 * i + 3] * handedness],
          4 * i,
        );
    }
  }
  return {
    positions,
    normals,
    tangents,
    colors: readAttribute(mesh, 'color', 4),
    uvs: uvNames.map((name) => readAttribute(mesh, name, 2)),
  };
}

export function computeNormals(positions: Float32Array, indices: Uint32Array): Float32Array {
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3));
  geometry.setIndex(new BufferAttribute(indices, 1)).computeVertexNormals();
  return geometry.getAttribute('normal').array as Float32Array;
}

export function isSkinned(mesh: Mesh): mesh is SkinnedMesh {
  return 'isSkinnedMesh' in mesh;
}
