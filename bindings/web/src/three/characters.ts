// Characters, which stay the user's own skinned models: the user's animation goes in, and physics comes back blended.
import { type AnimationClip, Matrix4, type Object3D } from 'three';
import { once } from '../bridge/handle.js';
import * as c from '../generated/simulation.js';
import { shareOut, without } from '../options.js';
import type { Simulation } from '../simulation.js';
import type { Follower } from './bodies.js';
import { meshesUnder } from './gather.js';
import { jointsOf, readRig } from './rigs.js';
import {
  frameOf,
  objectOf,
  readMatrix,
  readTransform,
  setWorldMatrix,
  type Source,
  stretchOf,
  transformLength,
  writeTransform,
} from './spaces.js';
import { isSkinned } from './vertices.js';

export interface CharacterOptions extends Omit<c.CharacterDef, 'asset' | 'root' | 'meshInRoot'>, c.RagdollDef {
  /** They show which way knees and elbows bend, and `characters.play()` takes their numbers. By default a glTF's own. */
  animations?: readonly AnimationClip[];
  /** Bodies and joints of your own, in place of generated ones. */
  physics?: c.PhysicsAssetDef;
}

/** The spans of a transform that an animation writes, each by itself. */
const channels = [
  [0, 3],
  [3, 7],
  [7, 10],
];

class Character implements Follower {
  /** The user's pose. It is kept apart, as a mixer writes only what has changed, and what it leaves holds physics. */
  private readonly animated: Float32Array;
  /** The feed's pose, and where it has the model. */
  private simulated: Float32Array;
  private readonly drawnAt = new Matrix4();
  /** What the joints and the model had when they were last looked at. */
  private readonly shown: Float32Array;
  private readonly shownRoot = new Matrix4();
  private lastRoot: string;
  /** Sunder has taken the root over, as a tongue does, and keeps it until the user moves the model. */
  private carried = false;

  constructor(
    private readonly characters: c.Characters,
    private readonly id: c.CharacterId,
    private readonly model: Object3D,
    private readonly joints: Object3D[],
  ) {
    this.animated = this.readPose();
    this.simulated = this.animated.slice();
    this.shown = this.animated.slice();
    this.shownRoot.copy(model.matrixWorld);
    this.lastRoot = JSON.stringify(characters.state(id).root);
  }

  beforeSteps(seconds: number): void {
    this.takeAnimation();
    const frame = frameOf(this.model);
    this.carried ||= JSON.stringify(this.characters.state(this.id).root) !== this.lastRoot;
    if (this.model.matrixWorld.equals(this.shownRoot)) return;
    this.shownRoot.copy(this.model.matrixWorld);
    this.carried = false;
    this.characters.move(this.id, frame, seconds);
  }

  afterSteps(): void {
    const { root, heldBy, falling } = this.characters.state(this.id);
    this.carried ||= Boolean(heldBy) || falling;
    this.lastRoot = JSON.stringify(root);
  }

  place(transforms: Float32Array, first: number, joints?: Float32Array): void {
    readMatrix(this.drawnAt, transforms, first);
    if (joints) this.simulated = joints;
  }

  afterDrawing(): void {
    this.takeAnimation();
    this.shown.set(this.simulated);
    this.joints.forEach((joint, i) => readTransform(joint, this.shown, transformLength * i));
    if (!this.carried) return;
    setWorldMatrix(this.model, this.drawnAt);
    this.model.updateWorldMatrix(false, false);
    this.shownRoot.copy(this.model.matrixWorld);
  }

  private readPose(): Float32Array {
    const pose = new Float32Array(transformLength * this.joints.length);
    this.joints.forEach((joint, i) => writeTransform(joint, pose, transformLength * i));
    return pose;
  }

  /** Passes on what the user has written to the joints. While there is nothing, a clip of Sunder's own may play. */
  private takeAnimation(): void {
    const now = this.readPose();
    let changed = false;
    for (let first = 0; first < now.length; first += transformLength) {
      for (const [from, to] of channels) {
        const values = now.subarray(first + from, first + to);
        if (values.every((value, k) => value === this.shown[first + from + k])) continue;
        this.animated.set(values, first + from);
        changed = true;
      }
    }
    this.shown.set(now);
    if (changed) this.characters.setPose(this.id, this.animated);
  }
}

export function addCharacter(
  simulation: Simulation,
  world: c.World,
  source: Source,
  options: CharacterOptions,
): [c.CharacterId, Follower] {
  const { character, ragdoll } = shareOut(options, {
    character: without(c.CharacterDef.keys, 'asset', 'root', 'meshInRoot'),
    ragdoll: c.RagdollDef.keys,
    own: ['animations', 'physics'],
  });
  const model = objectOf(source);
  const joints = jointsOf(model);
  const clips = options.animations ?? (source as Partial<Object3D>).animations ?? [];
  const asset = once(simulation.createRig(readRig(model, joints, clips)), (rig) =>
    once(options.physics ? simulation.createPhysicsAsset(options.physics) : rig.generateRagdoll(ragdoll), (physics) =>
      rig.createCharacterAsset(physics),
    ),
  );
  const { elements } = stretchOf(model);
  const meshInRoot = { scale: [elements[0], elements[5], elements[10]] };
  const id = once(asset, () => world.addCharacter({ ...character, asset, root: frameOf(model), meshInRoot }));
  for (const mesh of meshesUnder(model).filter(isSkinned)) mesh.frustumCulled = false; // A ragdoll leaves its bounds.
  return [id, new Character(world.characters, id, model, joints)];
}
