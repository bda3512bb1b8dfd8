// One scene while it is open: its world, what is drawn of it, and its script.
import type { CableId, CharacterId, ObjectId, World, WorldEvent } from 'sunder-wasm/three';
import * as THREE from 'three';

/** A character, with the animation and the walk that three.js gives it. */
export class Actor {
  readonly velocity = new THREE.Vector3();
  private readonly mixer: THREE.AnimationMixer;
  private action?: THREE.AnimationAction;

  constructor(
    readonly id: CharacterId,
    readonly model: THREE.SkinnedMesh,
  ) {
    this.mixer = new THREE.AnimationMixer(model);
  }

  play(name: string, blendTime = 0): void {
    const [clip] = this.model.animations.filter((candidate) => candidate.name === name);
    const next = this.mixer.clipAction(clip).play();
    this.action?.crossFadeTo(next, blendTime);
    this.action = next;
  }

  update(seconds: number): void {
    this.mixer.update(seconds);
    this.model.position.addScaledVector(this.velocity, seconds);
  }
}

export class Stage {
  /** The world's group, and all else that goes with the scene. */
  readonly root = new THREE.Group();
  readonly ids = new Map<string, ObjectId>();
  readonly actors = new Map<ObjectId, Actor>();
  readonly cables: CableId[] = [];
  readonly eye = new THREE.Vector3();
  readonly target = new THREE.Vector3();
  /** In order of time. */
  readonly script: { at: number; run: () => void }[] = [];
  description = '';
  /** Whether its file has shots, blasts or slices of its own. */
  hasShow = false;

  private readonly materials: THREE.Material[] = [];

  constructor(readonly world: World) {
    this.root.add(world.group);
  }

  /** Has a material that no object of the root shows disposed of with the rest. */
  keep<Kind extends THREE.Material>(material: Kind): Kind {
    this.materials.push(material);
    return material;
  }

  goLimp(id: ObjectId): void {
    const actor = this.actors.get(id);
    if (!actor || actor.model.name === 'monster') return;
    actor.velocity.setScalar(0);
    this.world.characters.simulate(actor.id);
  }

  update(seconds: number): WorldEvent[] {
    while (this.script.length > 0 && this.script[0].at <= this.world.core.time()) this.script.shift()?.run();
    for (const actor of this.actors.values()) {
      if (this.world.characters.state(actor.id).heldBy) actor.velocity.setScalar(0);
      actor.update(seconds);
    }
    return this.world.update(seconds);
  }

  dispose(): void {
    this.world.dispose();
    this.root.removeFromParent().traverse((object) => {
      if (!(object instanceof THREE.Mesh)) return;
      const { geometry, material, skeleton } = object as Partial<THREE.SkinnedMesh>;
      for (const owned of [geometry, material, skeleton].flat()) owned?.dispose();
    });
    for (const material of this.materials) material.dispose();
  }
}
