// Keeps a group up to date from a world's feed.
import { Bone, BufferAttribute, type BufferGeometry, Group, Matrix4, Skeleton, SkinnedMesh } from 'three';
import type { Changes, FeedInstance, FeedMesh, ObjectId } from '../generated/simulation.js';
import { type Batch, Batches } from './batches.js';
import { splitByMaterial, toGeometry } from './geometry.js';
import { glassEdgeMaterial, glassMaterial, type Look, plainMaterial } from './looks.js';
import { readMatrix, readTransform, transformLength } from './spaces.js';

/** What shows one instance of the feed. */
export interface Shown {
  /** Its transform starts at `first`. A skinned one has `joints`. */
  place(transforms: Float32Array, first: number, joints?: Float32Array): void;
  remove?(): void;
}

interface KnownMesh extends FeedMesh {
  parts?: Map<number, BufferGeometry>;
  /** Where each part has been put. */
  batched: Map<Batch, Map<number, number>>;
}

const matrix = new Matrix4();

/** For objects that were added through `world.core`, or that a restore has brought back. */
function fallbackLook({ material }: FeedInstance): Look {
  const isGlass = material === 'glass';
  return {
    materials: isGlass ? [glassMaterial, glassEdgeMaterial] : [],
    castShadow: !isGlass,
    receiveShadow: !isGlass,
  };
}

export class Drawing {
  readonly group = Object.assign(new Group(), { name: 'sunder' });
  readonly looks = new Map<ObjectId, Look>();

  private readonly batches = new Batches(this.group);
  private readonly meshes = new Map<number, KnownMesh>();
  private readonly instances = new Map<number, Shown>();

  /** `followers` are the user's own objects, which are moved in place of being drawn. */
  constructor(private readonly followers: ReadonlyMap<ObjectId, Shown>) {}

  follow({ meshes, instances, moves, removedInstances, removedMeshes }: Changes): void {
    for (const mesh of meshes) this.meshes.set(mesh.id, { ...mesh, batched: new Map() });
    for (const id of removedInstances) this.removeInstance(id);
    for (const instance of instances) {
      this.removeInstance(instance.id);
      this.instances.set(instance.id, this.followers.get(instance.owner.object) ?? this.show(instance));
    }
    moves.ids.forEach((id, i) =>
      this.instances.get(id)?.place(moves.transforms, transformLength * i, moves.joints.get(id)),
    );
    for (const id of removedMeshes) this.removeMesh(id);
  }

  dispose(): void {
    for (const id of this.instances.keys()) this.removeInstance(id);
    for (const id of this.meshes.keys()) this.removeMesh(id);
    this.looks.clear();
    this.group.removeFromParent();
  }

  private show(instance: FeedInstance): Shown {
    const known = this.meshes.get(instance.mesh);
    if (!known?.mesh?.indices.length) return { place: () => undefined };
    const look = this.looks.get(instance.owner.object) ?? fallbackLook(instance);
    if (known.skeleton.bones.length > 0) return this.showSkinned(known, toGeometry(known.mesh), look);
    return this.showRigid(known, (known.parts ??= splitByMaterial(known.mesh)), look);
  }

  private showRigid({ batched }: KnownMesh, parts: Map<number, BufferGeometry>, look: Look): Shown {
    const slots = [...parts].map(([material, geometry]) => {
      const batch = this.batches.for(look.materials.at(material) ?? plainMaterial, look, geometry);
      const places = batched.get(batch) ?? new Map<number, number>();
      const place = places.get(material) ?? batch.addGeometry(geometry);
      batched.set(batch, places.set(material, place));
      return { batch, slot: batch.addInstance(place) };
    });
    return {
      place(transforms, first) {
        readMatrix(matrix, transforms, first);
        for (const { batch, slot } of slots) batch.place(slot, matrix);
      },
      remove() {
        for (const { batch, slot } of slots) batch.deleteInstance(slot);
      },
    };
  }

  private showSkinned(
    { skeleton, skin }: FeedMesh,
    geometry: BufferGeometry,
    { materials, castShadow, receiveShadow }: Look,
  ): Shown {
    geometry.setAttribute('skinIndex', new BufferAttribute(skin.weights.bones, 4));
    geometry.setAttribute('skinWeight', new BufferAttribute(skin.weights.weights, 4));
    const mesh = Object.assign(new SkinnedMesh(geometry, materials.at(0) ?? plainMaterial), {
      castShadow,
      receiveShadow,
      frustumCulled: false,
    });
    const bones = skeleton.bones.map(({ name }) => Object.assign(new Bone(), { name }));
    skeleton.bones.forEach(({ parent }, i) => (bones.at(parent) ?? mesh).add(bones[i]));
    mesh.bind(
      new Skeleton(
        bones,
        bones.map((_, i) => new Matrix4().fromArray(skin.inverseBinds, 16 * i)),
      ),
      new Matrix4(),
    );
    this.group.add(mesh);
    return {
      place(transforms, first, joints) {
        readTransform(mesh, transforms, first);
        if (joints) bones.forEach((bone, i) => readTransform(bone, joints, transformLength * i));
        Object.assign(mesh, { boundingBox: null, boundingSphere: null });
      },
      remove() {
        mesh.removeFromParent().skeleton.dispose();
        geometry.dispose();
      },
    };
  }

  private removeInstance(id: number): void {
    this.instances.get(id)?.remove?.();
    this.instances.delete(id);
  }

  private removeMesh(id: number): void {
    this.meshes.get(id)?.batched.forEach((places, batch) => {
      for (const place of places.values()) batch.deleteGeometry(place);
    });
    this.meshes.delete(id);
  }
}
