// Sunder's colliders in Rapier, where rays and character controllers meet them. Rigid bodies do so in Sunder.
import type * as Rapier from '@dimforge/rapier3d-compat';
import type { Changes, FeedCollider, ObjectId } from '../generated/simulation.js';
import { type RapierModule, toRapier } from './shapes.js';

interface Mirror {
  body: Rapier.RigidBody;
  /** One for each shape. */
  colliders: (Rapier.Collider | null)[];
}

const off = 0;

export class Mirrors {
  /** By the handle of each of their bodies. */
  readonly owners = new Map<number, ObjectId>();
  private readonly all = new Map<number, Mirror>();

  constructor(
    private readonly rapier: RapierModule,
    private readonly host: Rapier.World,
  ) {}

  follow({ colliders, colliderMoves, removedColliders }: Changes): void {
    for (const id of removedColliders) this.remove(id);
    for (const collider of colliders) this.update(collider);
    const changed = new Set(colliders.map(({ id }) => id));
    for (const { id, pose } of colliderMoves) {
      const body = this.all.get(id)?.body;
      if (body?.isFixed() || changed.has(id)) {
        body?.setTranslation(pose.position, false);
        body?.setRotation(pose.rotation, false);
      } else {
        body?.setNextKinematicTranslation(pose.position);
        body?.setNextKinematicRotation(pose.rotation);
      }
    }
  }

  dispose(): void {
    for (const id of this.all.keys()) this.remove(id);
  }

  private update({ id, owner, motion, shapes, modes }: FeedCollider): void {
    const status =
      motion === 'fixed' ? this.rapier.RigidBodyType.Fixed : this.rapier.RigidBodyType.KinematicPositionBased;
    if (shapes.length > 0) {
      this.remove(id);
      const body = this.host.createRigidBody(new this.rapier.RigidBodyDesc(status));
      const colliders = shapes.map(({ shape }) => {
        const desc = toRapier(this.rapier, shape)?.setTranslation(
          shape.pose.position.x,
          shape.pose.position.y,
          shape.pose.position.z,
        );
        return desc ? this.host.createCollider(desc.setRotation(shape.pose.rotation).setSolverGroups(0), body) : null;
      });
      this.all.set(id, { body, colliders });
    }
    const mirror = this.all.get(id);
    if (!mirror) return;
    this.owners.set(mirror.body.handle, owner.object);
    mirror.body.setBodyType(status, false);
    mirror.colliders.forEach((collider, i) => collider?.setEnabled(modes[i] !== off));
  }

  private remove(id: number): void {
    const mirror = this.all.get(id);
    if (!mirror) return;
    this.owners.delete(mirror.body.handle);
    this.host.removeRigidBody(mirror.body);
    this.all.delete(id);
  }
}
