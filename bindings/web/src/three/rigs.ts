// A skinned model as one of Sunder's rigs.
import {
  type AnimationClip,
  InterpolateDiscrete,
  type KeyframeTrack,
  type Mesh,
  type Object3D,
  PropertyBinding,
} from 'three';
import type { BoneWeights } from '../bridge/columns.js';
import { invalid } from '../errors.js';
import type * as c from '../generated/simulation.js';
import { gather, meshesUnder } from './gather.js';
import { relative } from './spaces.js';
import { isSkinned, readAttribute } from './vertices.js';

/** The model's bones, and all that lies between them and it, with parents first. */
export function jointsOf(model: Object3D): Object3D[] {
  const needed = new Set<Object3D>();
  for (const bone of meshesUnder(model)
    .filter(isSkinned)
    .flatMap((mesh) => mesh.skeleton.bones)) {
    for (let node: Object3D | null = bone; node !== model; node = node.parent) {
      if (!node)
        throw invalid(
          `the bone "${bone.name}" is not under the model: give the object that holds both skin and bones, such as gltf.scene`,
        );
      needed.add(node);
    }
  }
  if (needed.size === 0) throw invalid('a character needs a visible SkinnedMesh');
  const joints: Object3D[] = [];
  model.traverse((node) => {
    if (needed.has(node)) joints.push(node);
  });
  return joints;
}

function jointOver(node: Object3D | null, joints: Object3D[]): number {
  return !node || joints.includes(node) ? joints.findIndex((joint) => joint === node) : jointOver(node.parent, joints);
}

/** A rigid mesh goes wholly with the joint that it hangs from. */
function readWeights(meshes: Mesh[], joints: Object3D[], vertexCount: number): BoneWeights {
  const all = { bones: new Uint16Array(4 * vertexCount), weights: new Float32Array(4 * vertexCount) };
  let next = 0;
  for (const mesh of meshes) {
    const numbers = isSkinned(mesh)
      ? mesh.skeleton.bones.map((bone) => joints.indexOf(bone))
      : [jointOver(mesh, joints)];
    const [indices, weights] = isSkinned(mesh)
      ? [readAttribute(mesh, 'skinIndex', 4), readAttribute(mesh, 'skinWeight', 4)]
      : [];
    for (let at = 0; at < 4 * mesh.geometry.getAttribute('position').count; at += 4, next += 4) {
      const sum = weights ? weights[at] + weights[at + 1] + weights[at + 2] + weights[at + 3] : 0;
      for (let k = 0; k < 4; ++k) {
        all.bones[next + k] = numbers[indices?.[at + k] ?? 0];
        all.weights[next + k] = weights && sum > 0 ? weights[at + k] / sum : Number(k === 0);
      }
    }
  }
  return all;
}

/** `carried_group` of sunder/rig/skin.h, by which a ragdoll tells a sword from an arm. */
const carriedGroup = 1;

function readGroups(meshes: Mesh[], indices: Uint32Array): Uint16Array {
  const byVertex = meshes.flatMap((mesh) =>
    Array<number>(mesh.geometry.getAttribute('position').count).fill(isSkinned(mesh) ? 0 : carriedGroup),
  );
  return new Uint16Array(indices.length / 3).map((_, triangle) => byVertex[indices[3 * triangle]]);
}

/** Sampling the track at its own times also reads glTF's splines, whose values hold tangents too. */
function readKeys(track: KeyframeTrack): { times: Float32Array; values: number[]; stepped: boolean } {
  const interpolant = (
    track as KeyframeTrack & { createInterpolant(): { evaluate(time: number): ArrayLike<number> } }
  ).createInterpolant();
  const values = [...track.times].flatMap((time) => Array.from(interpolant.evaluate(time)));
  return { times: track.times, values, stepped: track.getInterpolation() === InterpolateDiscrete };
}

const channels: Partial<Record<string, string>> = { position: 'position', quaternion: 'rotation', scale: 'scale' };

function readClip({ name, duration, tracks }: AnimationClip, model: Object3D, joints: Object3D[]): c.AnimationClip {
  const byBone = new Map<number, c.BoneTrack>();
  for (const track of tracks) {
    const { nodeName, objectName, objectIndex, propertyName, propertyIndex } = PropertyBinding.parseTrackName(
      track.name,
    );
    const bone = joints.indexOf(
      PropertyBinding.findNode(model, objectName === 'bones' ? objectIndex : nodeName) as Object3D,
    );
    const channel = channels[propertyName];
    if (bone >= 0 && channel && !propertyIndex)
      byBone.set(bone, { ...byBone.get(bone), bone, [channel]: readKeys(track) });
  }
  return { name, duration, tracks: [...byBone.values()] };
}

/** The pose that the model has now counts as its rest. */
export function readRig(model: Object3D, joints: Object3D[], clips: readonly AnimationClip[]): c.RigDef {
  model.updateWorldMatrix(true, false);
  const flesh = meshesUnder(model).filter((mesh) => isSkinned(mesh) || jointOver(mesh, joints) >= 0);
  const { data, meshes } = gather(model, model.matrixWorld, flesh);
  const names = new Set<string>();
  const bones = joints.map(({ name, parent, position, quaternion, scale }, i) => {
    const unique = name && !names.has(name) ? name : `${name}#${i}`;
    names.add(unique);
    return {
      name: unique,
      parent: parent === model ? undefined : jointOver(parent, joints),
      rest: { position, rotation: quaternion, scale },
    };
  });
  return {
    skeleton: { bones },
    skin: {
      mesh: { positions: data.positions, indices: data.indices, groups: readGroups(meshes, data.indices) },
      weights: readWeights(meshes, joints, data.positions.length / 3),
      inverseBinds: joints.flatMap((joint) => relative(joint.matrixWorld, model.matrixWorld).elements),
    },
    animations: clips.map((clip) => readClip(clip, model, joints)),
  };
}
