// People's own meshes, through sunder-wasm/three.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { load } from 'sunder-wasm/three';
import * as THREE from 'three';
import {
  areaOf,
  assertClosed,
  assertNear,
  assertSameBounds,
  boundsOf,
  box,
  loadGlb,
  material,
  root,
  skinnedColumn,
  trianglesOf,
  volumeOf,
} from './support.js';

const sunder = await load();

/** The pieces are closed, face outward, and fill the place of the source. */
function assertFills(pieces, source, volume) {
  assert.ok(pieces.length > 1 && pieces.every((piece) => piece instanceof THREE.Mesh));
  pieces.forEach(assertClosed);
  for (const piece of pieces) assertNear(volumeOf(piece), piece.userData.volume, 1e-5 * volume);
  assertNear(volumeOf(...pieces), volume);
  assertSameBounds(boundsOf(...pieces), source.isBox3 ? source : boundsOf(source));
}

function interleaved(geometry) {
  const { position, normal } = geometry.attributes;
  const numbers = Array.from({ length: position.count }, (_, i) => [
    7,
    ...position.array.slice(3 * i, 3 * i + 3),
    ...normal.array.slice(3 * i, 3 * i + 3),
  ]);
  const buffer = new THREE.InterleavedBuffer(new Float32Array(numbers.flat()), 7);
  geometry.setAttribute('position', new THREE.InterleavedBufferAttribute(buffer, 3, 1));
  return geometry.setAttribute('normal', new THREE.InterleavedBufferAttribute(buffer, 3, 4));
}

const repacked = (Type, pack, normalized) => (geometry) =>
  geometry.setAttribute('position', new Type(Array.from(geometry.attributes.position.array, pack), 3, normalized));

const forms = {
  indexed: (geometry) => geometry,
  'with no index': (geometry) => geometry.toNonIndexed(),
  'with positions alone': (geometry) => geometry.deleteAttribute('normal').deleteAttribute('uv'),
  interleaved,
  quantised: repacked(THREE.Int16BufferAttribute, (n) => 32767 * n, true),
  'of plain bytes': repacked(THREE.Int8BufferAttribute, (n) => n),
  'with a side missing': (geometry) => geometry.setIndex([...geometry.index.array.slice(6)]),
};

for (const [name, reform] of Object.entries(forms)) {
  test(`a cube ${name} shatters into pieces that fill it`, () => {
    const mesh = new THREE.Mesh(reform(new THREE.BoxGeometry(2, 2, 2)), material());
    const pieces = sunder.shatter(mesh, { pieces: 20 });
    assertFills(pieces, mesh, 8);
    assert.equal(pieces.length, 20);
    assert.ok(pieces.every(({ geometry }) => geometry.hasAttribute('normal') && geometry.hasAttribute('uv')));
  });
}

test("three.js's own geometries shatter, seams and all", () => {
  for (const Geometry of [
    THREE.SphereGeometry,
    THREE.TorusGeometry,
    THREE.TorusKnotGeometry,
    THREE.CylinderGeometry,
    THREE.ConeGeometry,
    THREE.CapsuleGeometry,
    THREE.IcosahedronGeometry,
    THREE.ExtrudeGeometry,
  ]) {
    const mesh = new THREE.Mesh(new Geometry());
    assertFills(sunder.shatter(mesh, { pieces: 12 }), mesh, volumeOf(mesh));
  }
});

test('mirrored, scaled and sheared parents are baked in, and normals still face out', () => {
  for (const scale of [
    [-1, 1, 1],
    [2, 0.5, 3],
    [1, -2, 0.3],
    [-1, -1, -1],
  ]) {
    const mesh = box([1, 1, 1], [1, 2, 3]).rotateX(0.4).rotateY(0.9);
    new THREE.Group().add(mesh).translateX(-5).rotateZ(0.7).scale.fromArray(scale);
    const pieces = sunder.shatter(mesh, { pieces: 8 });
    assertFills(pieces, mesh, Math.abs(scale[0] * scale[1] * scale[2]));
    for (const { geometry, scale: own } of pieces) {
      assert.deepEqual(own.toArray(), [1, 1, 1]);
      const { position, normal } = geometry.attributes;
      for (let i = 0; i < geometry.index.count; i += 3) {
        const face = new THREE.Triangle().setFromAttributeAndIndices(position, ...geometry.index.array.slice(i, i + 3));
        const shaded = new THREE.Vector3().fromBufferAttribute(normal, geometry.index.getX(i));
        if (face.getArea() > 1e-5) assertNear(face.getNormal(new THREE.Vector3()).dot(shaded), 1, 1e-3);
      }
    }
  }
});

test('each material keeps its area, and cut faces get the inner one', () => {
  const mesh = new THREE.Mesh(
    new THREE.BoxGeometry(1, 2, 3),
    Array.from({ length: 6 }, () => material()),
  );
  const innerMaterial = material('red');
  const halves = sunder.slice(mesh, new THREE.Plane(new THREE.Vector3(1, 0, 0), -0.25), { innerMaterial });
  [6, 6, 3, 3, 2, 2].forEach((area, i) => assertNear(areaOf(mesh.material[i], ...halves), area));
  assertNear(areaOf(innerMaterial, ...halves), 12);
  assertNear(halves[0].userData.volume, 4.5);
  assert.deepEqual(
    halves.map((half) => half.userData.neighbours),
    [[1], [0]],
  );
});

test('UV sets and vertex colours stay on the surface', () => {
  const mesh = box([1, 1, 1]);
  const { position } = mesh.geometry.attributes;
  mesh.geometry.setAttribute(
    'color',
    new THREE.Uint8BufferAttribute(
      position.array.map((n) => 255 * (n + 0.5)),
      3,
      true,
    ),
  );
  mesh.geometry.setAttribute(
    'uv1',
    new THREE.BufferAttribute(
      position.array.filter((_, i) => i % 3 < 2),
      2,
    ),
  );
  for (const { geometry, position: center } of sunder.shatter(mesh, { pieces: 6 })) {
    const [outside] = geometry.groups;
    for (const i of geometry.index.array.slice(outside.start, outside.start + outside.count)) {
      const { x, y, z } = new THREE.Vector3().fromBufferAttribute(geometry.attributes.position, i).add(center);
      assertNear(geometry.attributes.uv1.getX(i) + 2 * geometry.attributes.uv1.getY(i), x + 2 * y, 1e-5);
      assertNear(geometry.attributes.color.getZ(i), z + 0.5, 1e-5);
    }
  }
});

test('a group is one solid, without its hidden children', () => {
  const hidden = Object.assign(box([9, 9, 9]), { visible: false });
  const group = new THREE.Group().add(box([2, 1, 1]), box([1, 2, 0.5], [0.25, 0.75, 0]), hidden);
  const pieces = sunder.shatter(group, { pieces: 10 });
  assertFills(pieces, boundsOf(...group.children.slice(0, 2)), 2 + 1 - 0.375);
  assert.ok(group.children.slice(0, 2).every((child) => areaOf(child.material, ...pieces) > 1));
});

test('instances, morphs and draw ranges are cut as they are drawn', () => {
  const copies = new THREE.InstancedMesh(new THREE.BoxGeometry(), material(), 2);
  copies.setMatrixAt(1, new THREE.Matrix4().makeScale(2, 1, 1).setPosition(3, 0, 0));
  assertNear(volumeOf(...sunder.shatter(copies, { pieces: 6 })), 3);

  const morphed = box([1, 1, 1]);
  morphed.geometry.morphAttributes.position = [new THREE.BoxGeometry(3, 1, 1).attributes.position];
  morphed.updateMorphTargets();
  morphed.morphTargetInfluences[0] = 0.5;
  assertFills(sunder.shatter(morphed, { pieces: 6 }), morphed, 2);

  const corners = [box([1, 1, 1]), box([50, 50, 50])].flatMap(({ geometry }) => [
    ...geometry.toNonIndexed().attributes.position.array,
  ]);
  const ranged = new THREE.Mesh(
    new THREE.BufferGeometry().setAttribute('position', new THREE.Float32BufferAttribute(corners, 3)),
  );
  ranged.geometry.setDrawRange(0, 36);
  assertFills(sunder.shatter(ranged, { pieces: 6 }), box([1, 1, 1]), 1);
});

test('a skinned mesh breaks in its pose', () => {
  const { model, mesh, bones } = skinnedColumn();
  model.position.set(4, 0, 1);
  model.scale.setScalar(2);
  bones[1].rotateZ(0.5);
  for (const source of [model, mesh]) {
    const pieces = sunder.shatter(source, { pieces: 10 });
    assertFills(pieces, model, volumeOf(model));
  }
});

test('a loaded glTF is a source', async () => {
  const gltf = await loadGlb(`${root}/examples/models/vase.glb`);
  assertFills(sunder.shatter(gltf, { pieces: 30 }), gltf.scene, volumeOf(gltf.scene));
});

test('a sheet needs a thickness, and a decal rides on its piece', () => {
  const sheet = new THREE.Mesh(new THREE.PlaneGeometry(0.5, 0.5), material());
  assert.throws(() => sunder.shatter(sheet), { name: 'SunderError', message: /thickness/ });
  assertNear(volumeOf(...sunder.shatter(sheet, { thickness: 0.02 })), 0.005);
  const pieces = sunder.shatter(box([1, 1, 1]).add(sheet.translateZ(0.501)), { pieces: 9 });
  assertNear(areaOf(sheet.material, ...pieces.flatMap((piece) => piece.children)), 0.25);
});

test('a box is hollowed, and a double-sided cup stays open', () => {
  assertNear(volumeOf(...sunder.shatter(box([1, 1, 1]), { pieces: 9, hollow: 0.1 })), 1 - 0.8 ** 3, 1e-3);
  const tube = new THREE.Mesh(new THREE.CylinderGeometry(0.5, 0.5, 1, 16, 1, true), material());
  assert.ok(volumeOf(...sunder.shatter(tube, { pieces: 4 })) > 0.7);
  tube.material.side = THREE.DoubleSide;
  assert.ok(volumeOf(...sunder.shatter(tube, { pieces: 4 })) < 0.1);
});

test('impacts, sites and planes are in world space', () => {
  const mesh = box([4, 1, 1], [10, 0, 0]).rotateY(Math.PI / 2);
  const impact = new THREE.Vector3(10, 0, 1.8);
  assert.ok(sunder.shatter(mesh, { pieces: 60, impact }).filter(({ position }) => position.z > 1).length > 25);
  const bySites = sunder.shatter(mesh, {
    sites: [
      [10, 0, 0],
      [10, 0, 2],
    ],
  });
  const byPlane = sunder.slice(mesh, { point: [10, 0, 1], normal: [0, 0, 1] });
  for (const [behind, ahead] of [bySites, byPlane]) {
    assertNear(behind.position.distanceTo({ x: 10, y: 0, z: -0.5 }), 0, 1e-5);
    assertNear(ahead.userData.volume, 1);
  }
});

test('a piece can be cut again, and again', () => {
  let piece = box([1, 1, 1], [0, 5, 0]).rotateX(1);
  for (let cut = 0; cut < 12; ++cut) {
    const halves = sunder.slice(piece, { point: piece.position, normal: [Math.sin(cut), Math.cos(2 * cut), 0.4] });
    assertNear(halves[0].userData.volume + halves[1].userData.volume, cut ? piece.userData.volume : 1);
    [piece] = halves;
    assertClosed(piece);
  }
});

test('a prepared source, and the worker, give the pieces of a plain call', async () => {
  const mesh = new THREE.Mesh(new THREE.TorusGeometry(), material());
  const prepared = sunder.prepare(mesh);
  mesh.position.set(1, 2, 3);
  const options = { pieces: 15, seed: 4, impact: new THREE.Vector3(2, 2, 3), colliders: true };
  const plane = new THREE.Plane(new THREE.Vector3(0, 1, 0), -2);
  const later = Promise.all([sunder.shatterAsync(mesh, options), sunder.sliceAsync(mesh, plane)]);
  const facts = (pieces) => [trianglesOf(...pieces), pieces.map((piece) => piece.userData)];
  const expected = [sunder.shatter(mesh, options), sunder.slice(mesh, plane)].map(facts);
  assert.deepEqual([prepared.shatter(options), prepared.slice(plane)].map(facts), expected);
  mesh.position.set(0, 0, 0);
  assert.deepEqual((await later).map(facts), expected);
  prepared.dispose();
  assert.throws(() => prepared.shatter(), { code: 'stale_id' });
});

test('mistakes are named', async () => {
  const mesh = box([1, 1, 1]);
  const broken = box([1, 1, 1]);
  broken.geometry.attributes.position.array[4] = NaN;
  const mistakes = [
    [() => sunder.shatter(mesh.geometry), /must be a Mesh.*not a BoxGeometry/],
    [() => sunder.shatter(undefined), /must be a Mesh/],
    [() => sunder.shatter(new THREE.Group()), /draws no triangles/],
    [() => sunder.shatter(broken), /finite/],
    [() => sunder.shatter(mesh, 20), /\{ pieces: 50 \}/],
    [() => sunder.shatter(mesh, { peices: 20 }), /"peices"; did you mean "pieces"/],
    [() => sunder.shatter(mesh, { pieces: 0 }), /pieces/],
    [() => sunder.shatter(mesh, { pieces: -2 }), /pieces must be a whole number/],
    [() => sunder.shatter(mesh, { pattern: 'voronoi' }), /pattern must be one of "uniform"/],
    [() => sunder.shatter(mesh, { impact: [1, 2] }), /impact must be three finite numbers/],
    [() => sunder.shatter(mesh, { innerMaterial: 'red' }), /innerMaterial must be a THREE.Material/],
    [() => sunder.slice(mesh, { point: [0, 0, 0], normal: [0, 0, 0] }), /normal/],
    [() => sunder.slice(mesh, { point: [0, 0, 0], normal: [0, 1, 0] }, { pieces: 3 }), /unknown key "pieces"/],
  ];
  for (const [call, message] of mistakes) assert.throws(call, { name: 'SunderError', message });
  await assert.rejects(sunder.shatterAsync(broken), { name: 'SunderError', message: /finite/ });
  assert.equal((await sunder.shatterAsync(mesh, { pieces: 3 })).length, 3);
});
