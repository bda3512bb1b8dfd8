// Measures of three.js objects that owe nothing to Sunder.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

export const root = process.env.SUNDER_ROOT;

export const material = (color = 'white') => new THREE.MeshStandardMaterial({ color });

export function box(size, position = [0, 0, 0]) {
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(...size), material());
  mesh.position.fromArray(position);
  return mesh;
}

export function assertNear(actual, expected, tolerance = 1e-4 * Math.abs(expected)) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}

/** Each as three corners in world space, with its material. It reads batches and skins too. */
export function trianglesOf(...objects) {
  const triangles = [];
  const add = (mesh, matrix, { start, count, materialIndex = 0 }) => {
    const { index } = mesh.geometry;
    const corner = (i) => mesh.getVertexPosition(index ? index.getX(i) : i, new THREE.Vector3()).applyMatrix4(matrix);
    for (let i = start; i < start + count; i += 3) {
      const triangle = new THREE.Triangle(corner(i), corner(i + 1), corner(i + 2));
      triangles.push(Object.assign(triangle, { material: [mesh.material].flat()[materialIndex] }));
    }
  };
  for (const object of objects) {
    object.updateWorldMatrix(true, false);
    object.updateMatrixWorld(true);
    object.traverse((mesh) => {
      if (!mesh.isMesh) return;
      const { groups, index, attributes } = mesh.geometry;
      const whole = [{ start: 0, count: (index ?? attributes.position).count }];
      if (!mesh.isBatchedMesh) {
        for (const group of Array.isArray(mesh.material) ? groups : whole) add(mesh, mesh.matrixWorld, group);
      }
      for (const id of mesh.isBatchedMesh ? instancesOf(mesh) : []) {
        add(mesh, mesh.getMatrixAt(id, new THREE.Matrix4()), mesh.getGeometryRangeAt(mesh.getGeometryIdAt(id)));
      }
    });
  }
  return triangles;
}

function instancesOf(batch) {
  const ids = [];
  for (let id = 0; ids.length < batch.instanceCount; ++id) {
    try {
      if (batch.getVisibleAt(id)) ids.push(id);
    } catch {
      // It has been deleted, and there is no other way to ask.
    }
  }
  return ids;
}

export const volumeOf = (...objects) =>
  trianglesOf(...objects).reduce((sum, { a, b, c }) => sum + a.dot(b.cross(c)) / 6, 0);

export const boundsOf = (...objects) =>
  new THREE.Box3().setFromPoints(trianglesOf(...objects).flatMap(({ a, b, c }) => [a, b, c]));

export const areaOf = (look, ...objects) =>
  trianglesOf(...objects).reduce((sum, triangle) => sum + (triangle.material === look ? triangle.getArea() : 0), 0);

export function assertSameBounds(actual, expected, tolerance = 1e-4) {
  assertNear(actual.min.distanceTo(expected.min) + actual.max.distanceTo(expected.max), 0, tolerance);
}

/** Each edge is run along as often one way as the other. */
export function assertClosed({ geometry: { index, attributes } }) {
  const point = (i) => new THREE.Vector3().fromBufferAttribute(attributes.position, index.getX(i)).toArray().join();
  const edges = new Map();
  for (let i = 0; i < index.count; ++i) {
    const ends = [point(i), point(i % 3 === 2 ? i - 2 : i + 1)];
    const key = ends.toSorted().join(' ');
    edges.set(key, (edges.get(key) ?? 0) + (ends[0] < ends[1]) - (ends[0] > ends[1]));
  }
  assert.ok(
    [...edges.values()].every((balance) => balance === 0),
    'a piece is open',
  );
}

/** Node has no images, so textures are left out. */
export function loadGlb(path) {
  const loader = new GLTFLoader().register(() => ({
    name: 'no_textures',
    loadTexture: async () => new THREE.Texture(),
  }));
  return loader.parseAsync(new Uint8Array(readFileSync(path)).buffer, '');
}

/** A column 2 m tall on three bones, each 0.6 m above the last. */
export function skinnedColumn() {
  const geometry = new THREE.BoxGeometry(0.3, 2, 0.3, 1, 10, 1).translate(0, 1, 0);
  const { count, array } = geometry.attributes.position;
  const each = (make) => Array.from({ length: count }, (_, i) => make(array[3 * i + 1])).flat();
  geometry.setAttribute(
    'skinIndex',
    new THREE.Uint16BufferAttribute(
      each((y) => [Math.min(2, Math.floor(y / 0.65)), 0, 0, 0]),
      4,
    ),
  );
  geometry.setAttribute(
    'skinWeight',
    new THREE.Float32BufferAttribute(
      each(() => [1, 0, 0, 0]),
      4,
    ),
  );
  const bones = ['low', 'middle', 'high'].map((name) => Object.assign(new THREE.Bone(), { name }));
  bones[0].add(bones[1].translateY(0.6).add(bones[2].translateY(0.6)));
  const mesh = new THREE.SkinnedMesh(geometry, material());
  const model = new THREE.Group().add(mesh, bones[0]);
  model.updateMatrixWorld();
  mesh.bind(new THREE.Skeleton(bones));
  return { model, mesh, bones };
}

export function runFor(world, seconds, eachFrame = () => {}) {
  return Array.from({ length: Math.round(60 * seconds) }, () => (eachFrame(), world.update(1 / 60))).flat();
}
