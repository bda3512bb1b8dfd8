// The shapes of scene files, as three.js's meshes. See docs/scenes.md.
import * as THREE from 'three';
import { toCreasedNormals } from 'three/addons/utils/BufferGeometryUtils.js';

export type Triple = [number, number, number];
type Outline = [number, number][];

export interface Placed {
  position?: Triple;
  /** Degrees about X, then Y, then Z. */
  rotation?: Triple;
}

export interface ShapeKeys extends Placed {
  box?: Triple;
  sphere?: number;
  cylinder?: { radius: number; height: number };
  torus?: { radius: number; tubeRadius: number };
  lathe?: { outline: Outline; segments?: number };
  extrude?: { outline: Outline; holes?: Outline[]; thickness: number };
}

export function place<Thing extends THREE.Object3D>(
  object: Thing,
  { position = [0, 0, 0], rotation = [0, 0, 0] }: Placed,
): Thing {
  object.position.fromArray(position);
  object.rotation.set(...(rotation.map(THREE.MathUtils.degToRad) as Triple), 'ZYX');
  return object;
}

const points = (outline: Outline): THREE.Vector2[] => outline.map((point) => new THREE.Vector2(...point));

function geometryOf({ box, sphere, cylinder, torus, lathe, extrude }: ShapeKeys): THREE.BufferGeometry {
  if (sphere) return new THREE.SphereGeometry(sphere);
  if (cylinder) return new THREE.CylinderGeometry(cylinder.radius, cylinder.radius, cylinder.height);
  if (torus) return new THREE.TorusGeometry(torus.radius, torus.tubeRadius, 24, 48).rotateX(Math.PI / 2);
  if (lathe) return toCreasedNormals(new THREE.LatheGeometry(points(lathe.outline), lathe.segments), 0.7);
  if (box) return mappedInMetres(new THREE.BoxGeometry(...box));
  if (!extrude) throw new Error('the demo does not know this shape');
  const outline = Object.assign(new THREE.Shape(points(extrude.outline)), {
    holes: extrude.holes?.map((hole) => new THREE.Path(points(hole))) ?? [],
  });
  return mappedInMetres(
    new THREE.ExtrudeGeometry(outline, { depth: extrude.thickness, bevelEnabled: false }).translate(
      0,
      0,
      -extrude.thickness / 2,
    ),
  );
}

/** Projects each flat face along its main axis. */
function mappedInMetres(geometry: THREE.BufferGeometry): THREE.BufferGeometry {
  const { position, normal, uv } = geometry.attributes;
  for (let i = 0; i < uv.count; ++i) {
    const [u, v] = Math.abs(normal.getY(i)) > 0.7 ? [2, 0] : Math.abs(normal.getX(i)) > 0.7 ? [2, 1] : [0, 1];
    uv.setXY(i, position.getComponent(i, u), position.getComponent(i, v));
  }
  return geometry;
}

export function shapeMeshes(
  shapes: ShapeKeys | ShapeKeys[],
  materialOf: (index: number) => THREE.Material,
): THREE.Group {
  const meshes = [shapes].flat().map((shape, i) => place(new THREE.Mesh(geometryOf(shape), materialOf(i)), shape));
  return new THREE.Group().add(...meshes.map((mesh) => Object.assign(mesh, { castShadow: true, receiveShadow: true })));
}
