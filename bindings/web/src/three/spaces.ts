// Between three.js's trees of scaled objects and Sunder's rigid poses.
import { type Euler, Matrix4, type Object3D, Quaternion, Vector3 } from 'three';
import type { QuatLike, Vec3Like } from '../bridge/vectors.js';
import { expected } from '../errors.js';

/** A mesh, any object with meshes under it, or what `GLTFLoader` gives. */
export type Source = Object3D | { scene: Object3D };

/** Where to put something, in world space. */
export interface Placement {
  position?: Vec3Like;
  rotation?: QuatLike | Euler;
}

export interface Frame {
  position: Vector3;
  rotation: Quaternion;
}

export const placementKeys = ['position', 'rotation'];

export function objectOf(source: Source): Object3D {
  const given = source as Partial<{ isObject3D: boolean; scene: Partial<Object3D> }> | null | undefined;
  if (given?.isObject3D) return source as Object3D;
  if (given?.scene?.isObject3D) return given.scene as Object3D;
  throw expected('the source', 'a Mesh, an object that holds meshes, or a loaded glTF', source);
}

/** An object's position and rotation in the world, without its scale, mirroring or shear. */
export function frameOf(object: Object3D): Frame {
  object.updateWorldMatrix(true, false);
  const frame = { position: new Vector3(), rotation: new Quaternion() };
  object.matrixWorld.decompose(frame.position, frame.rotation, new Vector3());
  frame.rotation.normalize();
  return frame;
}

export function matrixOf({ position, rotation }: Frame): Matrix4 {
  return new Matrix4().makeRotationFromQuaternion(rotation).setPosition(position);
}

/** What `frameOf()` leaves out. */
export function stretchOf(object: Object3D): Matrix4 {
  return relative(matrixOf(frameOf(object)), object.matrixWorld);
}

/** Takes the space of `inner` to that of `outer`. Rounding is taken out, so that a turned mesh keeps its bits. */
export function relative(outer: Matrix4, inner: Matrix4): Matrix4 {
  const matrix = outer.clone().invert().multiply(inner);
  return matrix.fromArray(matrix.elements.map((n) => (Math.abs(n - Math.round(n)) < 1e-12 ? Math.round(n) : n)));
}

export function setWorldMatrix(object: Object3D, world: Matrix4): void {
  object.parent?.updateWorldMatrix(true, false);
  object.matrix.copy(object.parent ? relative(object.parent.matrixWorld, world) : world);
  object.matrix.decompose(object.position, object.quaternion, object.scale);
  object.matrixWorldNeedsUpdate = true;
}

export function toVector(value: Vec3Like, name: string): Vector3 {
  const given = value as Partial<Vector3 & number[]> | undefined;
  const numbers = given?.length === 3 ? [given[0], given[1], given[2]] : [given?.x, given?.y, given?.z];
  if (!numbers.every(Number.isFinite)) throw expected(name, 'three finite numbers', value);
  return new Vector3().fromArray(numbers as number[]);
}

export function toPose(
  { position, rotation }: Placement,
  otherwise?: Frame,
): { position?: Vec3Like; rotation?: QuatLike } {
  const isEuler = (rotation as Partial<Euler> | undefined)?.isEuler;
  return {
    position: position ?? otherwise?.position,
    rotation: isEuler
      ? new Quaternion().setFromEuler(rotation as Euler)
      : ((rotation as QuatLike | undefined) ?? otherwise?.rotation),
  };
}

/** The numbers in one of Sunder's transforms: position, rotation and scale. */
export const transformLength = 10;

type Posed = Pick<Object3D, 'position' | 'quaternion' | 'scale'>;

export function readTransform(target: Posed, numbers: ArrayLike<number>, first: number): void {
  target.position.fromArray(numbers, first);
  target.quaternion.fromArray(numbers, first + 3);
  target.scale.fromArray(numbers, first + 7);
}

export function writeTransform({ position, quaternion, scale }: Posed, numbers: Float32Array, first: number): void {
  position.toArray(numbers, first);
  quaternion.toArray(numbers, first + 3);
  scale.toArray(numbers, first + 7);
}

const scratch = { position: new Vector3(), quaternion: new Quaternion(), scale: new Vector3() };

export function readMatrix(target: Matrix4, numbers: ArrayLike<number>, first: number): Matrix4 {
  readTransform(scratch, numbers, first);
  return target.compose(scratch.position, scratch.quaternion, scratch.scale);
}
