// Plain rigid bodies, which stay the user's own objects.
import { BackSide, Box3, Matrix4, type Object3D, Vector3 } from 'three';
import { once } from '../bridge/handle.js';
import type { ShapeLike } from '../generated/cutting.js';
import * as c from '../generated/simulation.js';
import { shareOut, without } from '../options.js';
import type { Simulation } from '../simulation.js';
import { gatherInFrame } from './cutting.js';
import type { Shown } from './drawing.js';
import type { Gathered } from './gather.js';
import { frameOf, readMatrix, setWorldMatrix, stretchOf } from './spaces.js';

export interface BodyOptions
  extends Omit<c.BodyDef, 'setup' | 'pose' | 'scale' | 'properties' | 'mass'>, c.BodyProperties {
  /** Kilograms. By default it comes from the volume and the material. */
  mass?: number | c.MassDef;
  /** How its collider is made from its meshes. By default `triangles` if it is fixed, and else `hulls`. */
  fit?: c.SetupFit;
  /** Colliders in place of a fit, in metres from the object's origin. */
  shapes?: readonly ShapeLike[];
}

/** Something of the user's that is in a world. */
export interface Follower extends Shown {
  /** Tells the world what the user has done to it. `seconds` is zero for one step. */
  beforeSteps?(seconds: number): void;
  afterSteps?(): void;
  afterDrawing?(): void;
  /** As it leaves the world. */
  detach?(): void;
}

/** The commonest geometries get the colliders that roll and stack best. */
function usualFit({ data, meshes, materials }: Gathered, motion: c.Motion): c.SetupFit {
  const isSolid = meshes.length === 1 && materials[0].side !== BackSide;
  const size = new Box3().setFromArray(data.positions).getSize(new Vector3()).toArray();
  if (isSolid && meshes[0].geometry.type === 'SphereGeometry' && Math.min(...size) > 0.95 * Math.max(...size))
    return 'sphere';
  if (isSolid && meshes[0].geometry.type === 'BoxGeometry' && data.positions.length === 24 * 3 && Math.min(...size) > 0)
    return 'hull';
  return motion === 'fixed' || (motion === 'kinematic' && Math.min(...size) === 0) ? 'triangles' : 'hulls';
}

export function addBody(
  simulation: Simulation,
  world: c.World,
  object: Object3D,
  options: BodyOptions,
): [c.BodyId, Follower] {
  const { body, properties } = shareOut(options, {
    body: without(c.BodyDef.keys, 'setup', 'pose', 'scale', 'properties'),
    properties: c.BodyProperties.keys,
    own: ['fit', 'shapes'],
  });
  const { motion = 'dynamic', mass, shapes } = options;
  const fitted = (gathered: Gathered): c.BodySetup =>
    simulation.fitSetup(gathered.data, { fit: options.fit ?? usualFit(gathered, motion) });
  const id = once(shapes ? simulation.makeSetup(shapes) : fitted(gatherInFrame(object)[1]), (setup) =>
    world.addBody({
      ...body,
      setup,
      motion,
      properties,
      pose: frameOf(object),
      mass: typeof mass === 'number' ? { mass } : mass,
    }),
  );
  return [id, (motion === 'kinematic' ? driven : moved)(world, id, object)];
}

function moved(world: c.World, id: c.BodyId, object: Object3D): Follower {
  world.feeds.setLook(id, { mesh: { positions: [] } }); // The feed reports only bodies that have a mesh.
  const [stretch, matrix] = [stretchOf(object), new Matrix4()];
  let isNew = true; // The first move only says where it is, and would round the user's own numbers.
  return {
    place(transforms, first) {
      if (!isNew) setWorldMatrix(object, readMatrix(matrix, transforms, first).multiply(stretch));
      isNew = false;
    },
  };
}

/** A kinematic body goes where the user puts its object. */
function driven(world: c.World, id: c.BodyId, object: Object3D): Follower {
  const last = object.matrixWorld.clone();
  return {
    place: () => undefined,
    beforeSteps() {
      const frame = frameOf(object);
      if (!object.matrixWorld.equals(last)) world.physics.moveTo(id, frame);
      last.copy(object.matrixWorld);
    },
  };
}
