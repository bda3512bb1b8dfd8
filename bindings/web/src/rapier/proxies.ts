// Rapier's bodies in Sunder.
import type * as Rapier from '@dimforge/rapier3d-compat';
import { once } from '../bridge/handle.js';
import type { Vec3 } from '../bridge/vectors.js';
import type * as c from '../generated/simulation.js';
import type { Simulation } from '../simulation.js';
import { fromRapier, type RapierModule } from './shapes.js';

/** A rigid body, or a collider that has none. */
export type Thing = Rapier.RigidBody | Rapier.Collider;

/** Gives settings for a thing's proxy, such as its `material` or `group`, or false to keep it out of Sunder. */
export type Describe = (thing: Thing) => Omit<c.ProxyDef, 'setup' | 'pose' | 'motion'> | false | undefined;

interface Proxy {
  /** Null if it is kept out. */
  id: c.BodyId | null;
  /** It is made anew when this changes. */
  signature: string;
}

function isBody(thing: Thing): thing is Rapier.RigidBody {
  return 'bodyType' in thing;
}

function lockedMask(inverses: number[]): number {
  return inverses.reduce((mask, inverse, axis) => (inverse === 0 ? mask | (1 << axis) : mask), 0);
}

function massOf(body: Rapier.RigidBody): c.ProxyDef {
  body.recomputeMassPropertiesFromColliders();
  const { x, y, z, w } = body.principalInertiaLocalFrame();
  const axes = [
    [1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)],
    [2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)],
    [2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)],
  ];
  const [principal, linear, angular] = [
    body.principalInertia(),
    body.effectiveInvMass(),
    body.effectiveWorldInvInertia(),
  ];
  const moments = [principal.x, principal.y, principal.z];
  const inertia = Array.from({ length: 9 }, (_, i) =>
    axes.reduce((sum, axis, k) => sum + moments[k] * axis[i % 3] * axis[Math.floor(i / 3)], 0),
  );
  return {
    mass: { mass: body.mass(), center: body.localCom(), inertia: Math.min(...moments) > 0 ? inertia : undefined },
    locked: {
      translation: lockedMask([linear.x, linear.y, linear.z]),
      rotation: lockedMask([angular.m11, angular.m22, angular.m33]),
    },
    gravityScale: body.gravityScale(),
  };
}

export class Proxies {
  /** What the user has asked of kinematic bodies for the next step. */
  readonly wanted = new Map<Rapier.RigidBody, Vec3>();
  private readonly all = new Map<Thing, Proxy>();
  private readonly bodies = new Map<c.BodyId, Rapier.RigidBody>();

  constructor(
    private readonly rapier: RapierModule,
    private readonly simulation: Simulation,
    private readonly world: c.World,
    private readonly describe?: Describe,
  ) {}

  idOf(thing: Thing): c.BodyId | undefined {
    return this.all.get(thing)?.id ?? undefined;
  }

  /** Has a proxy for each thing that is solid in the host, other than mirrors, and for no other. */
  match(host: Rapier.World, mirrors: ReadonlyMap<number, unknown>): void {
    const found = new Map<Thing, Rapier.Collider[]>();
    host.forEachCollider((collider) => {
      const body = collider.parent();
      if ((body && (mirrors.has(body.handle) || !body.isEnabled())) || collider.isSensor() || !collider.isEnabled())
        return;
      const thing = body ?? collider;
      if (!found.get(thing)?.push(collider)) found.set(thing, [collider]);
    });
    for (const thing of this.all.keys()) if (!found.has(thing)) this.remove(thing);
    for (const [thing, colliders] of found) {
      const signature = [isBody(thing) && thing.bodyType(), ...colliders.map(({ handle }) => handle)].join();
      if (this.all.get(thing)?.signature === signature) continue;
      this.remove(thing);
      this.all.set(thing, { id: this.add(thing, colliders), signature });
    }
  }

  move(): void {
    const moving = [...this.bodies].filter(([, body]) => body.isKinematic() || !body.isSleeping());
    this.world.physics.moveProxies(moving.map(([id, body]) => ({ body: id, ...this.stateOf(body) })));
    this.wanted.clear();
  }

  applyImpulses(): void {
    for (const { body: id, impulse, angularImpulse, displacement, resting } of this.world.physics.takeProxyImpulses()
      .impulses) {
      const body = this.bodies.get(id);
      if (!body?.isDynamic() || (resting && body.isSleeping())) continue;
      const { x, y, z } = body.translation();
      body.applyImpulse(impulse, !resting);
      body.applyTorqueImpulse(angularImpulse, !resting);
      if (displacement.x || displacement.y || displacement.z)
        body.setTranslation({ x: x + displacement.x, y: y + displacement.y, z: z + displacement.z }, !resting);
    }
  }

  remove(thing: Thing): void {
    const id = this.idOf(thing);
    this.all.delete(thing);
    if (!id) return;
    this.bodies.delete(id);
    if (!this.world.disposed && this.world.contains(id)) this.world.remove(id);
  }

  dispose(): void {
    for (const thing of this.all.keys()) this.remove(thing);
  }

  private stateOf(body: Rapier.RigidBody): c.ProxyState {
    const pose = { position: body.translation(), rotation: body.rotation() };
    const wanted = this.wanted.get(body);
    if (wanted) return { pose, velocity: wanted };
    if (body.bodyType() !== this.rapier.RigidBodyType.KinematicPositionBased)
      return { pose, velocity: body.linvel(), angularVelocity: body.angvel() };
    return { pose: { position: body.nextTranslation(), rotation: body.nextRotation() } };
  }

  private add(thing: Thing, colliders: Rapier.Collider[]): c.BodyId | null {
    const own = this.describe?.(thing);
    if (own === false) return null;
    const body = isBody(thing) && !thing.isFixed() ? thing : undefined;
    const physical = body?.isDynamic() ? massOf(body) : undefined;
    const dynamic = Boolean(physical?.mass?.mass); // Rapier never pushes a body with no mass.
    const shapes = colliders.map((collider) => ({
      ...fromRapier(this.rapier, collider.shape, dynamic),
      pose: {
        position: collider.translationWrtParent() ?? undefined,
        rotation: collider.rotationWrtParent() ?? undefined,
      },
    }));
    const id = once(this.simulation.makeSetup(shapes), (setup) =>
      this.world.addProxy({
        material: { friction: colliders[0].friction(), restitution: colliders[0].restitution() },
        ...(dynamic && physical),
        ...own,
        setup,
        pose: { position: thing.translation(), rotation: thing.rotation() },
        motion: dynamic ? 'dynamic' : body ? 'kinematic' : 'fixed',
      }),
    );
    if (body) this.bodies.set(id, body);
    return id;
  }
}
