// `sunder-wasm/rapier`: Sunder beside a Rapier world. Rapier's bodies break Sunder's things, and are pushed by them.
import type * as Rapier from '@dimforge/rapier3d-compat';
import type { Vec3 } from '../bridge/vectors.js';
import { invalid, SunderError } from '../errors.js';
import type * as c from '../generated/simulation.js';
import type { Simulation } from '../simulation.js';
import { Mirrors } from './mirrors.js';
import { type Describe, Proxies, type Thing } from './proxies.js';
import type { RapierModule } from './shapes.js';

export type { Describe, RapierModule, Thing };

/** A world of `sunder-wasm/three`; or one of `sunder-wasm` as `core`, with what made it. */
export interface JoinedWorld {
  simulation: Simulation;
  core: c.World;
  step?(): unknown;
}

export class RapierLink {
  readonly #host: Rapier.World;
  readonly #world: JoinedWorld;
  readonly #proxies: Proxies;
  readonly #mirrors: Mirrors;
  readonly #feed: c.FeedId;
  #disposed = false;

  /** It finds the host's colliders by itself, as they come and go. The host's gravity becomes the world's. */
  constructor(
    rapier: RapierModule,
    host: Rapier.World,
    world: JoinedWorld,
    { describe }: { describe?: Describe } = {},
  ) {
    this.#host = host;
    this.#world = world;
    this.#proxies = new Proxies(rapier, world.simulation, world.core, describe);
    this.#mirrors = new Mirrors(rapier, host);
    this.#feed = world.core.feeds.open({ instances: false });
  }

  /** Call it in place of Rapier's `step()`. It steps Sunder and then Rapier, and gives Sunder's events. */
  step(eventQueue?: Rapier.EventQueue, hooks?: Rapier.PhysicsHooks): c.WorldEvent[] {
    const { core } = this.#world;
    this.#match();
    this.#proxies.move();
    const before = core.time();
    (this.#world.step ? this.#world : core).step?.();
    if (Math.abs((core.time() - before) / this.#host.timestep - 1) > 1e-3) {
      throw invalid(
        `the two must step together: create Sunder's world with { rate: ${Number((1 / this.#host.timestep).toFixed(2))} }`,
      );
    }
    this.#proxies.applyImpulses();
    this.#mirrors.follow(core.feeds.read(this.#feed));
    this.#host.step(eventQueue, hooks);
    return core.events();
  }

  /** The body that stands for a thing in Sunder: tie cables to it, or mount panes on it. */
  proxyOf(thing: Thing): c.BodyId | undefined {
    this.#match();
    return this.#proxies.idOf(thing);
  }

  /** Which of Sunder's objects a collider stands for, such as one that a ray has hit. */
  objectOf(collider: Rapier.Collider): c.ObjectId | undefined {
    return this.#mirrors.owners.get(collider.parent()?.handle ?? -1);
  }

  /** The velocity that a character controller wants in the next step, so that it presses on what has stopped it. */
  press(body: Rapier.RigidBody, velocity: Vec3): void {
    this.#proxies.wanted.set(body, velocity);
  }

  /** Call it after changing a thing's shape or mass, or moving a fixed one. What was tied to its proxy lets go. */
  refresh(thing: Thing): void {
    this.#proxies.remove(thing);
  }

  /** Takes the proxies out of Sunder, and the mirrors out of Rapier. Call it before you free Rapier's world. */
  dispose(): void {
    if (this.#disposed) return;
    this.#disposed = true;
    this.#proxies.dispose();
    this.#mirrors.dispose();
    if (!this.#world.core.disposed) this.#world.core.feeds.close(this.#feed);
  }

  #match(): void {
    if (this.#disposed) throw new SunderError('stale_id', 'this RapierLink has been disposed');
    const { physics } = this.#world.core;
    const gravity = physics.gravity();
    if ((['x', 'y', 'z'] as const).some((axis) => gravity[axis] !== Math.fround(this.#host.gravity[axis])))
      physics.setGravity(this.#host.gravity);
    this.#proxies.match(this.#host, this.#mirrors.owners);
  }
}
