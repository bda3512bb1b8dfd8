// The timed events of the gallery's scene files.
import type { Triple } from './shapes.js';
import type { Stage } from './stage.js';

export interface EventKeys extends Partial<Record<'point' | 'normal' | 'impulse', Triple>> {
  at: number;
  do: string;
  object?: string;
  joint?: string;
  animation?: string;
  simulateBelow?: string[];
  speed?: number;
  length?: number;
  fraction?: number;
  weight?: number;
  blendTime?: number;
}

/** These are the visitor's to deal, unless they ask for a show. */
export function isWeapon(event: EventKeys): boolean {
  return ['shoot', 'explode', 'slice'].includes(event.do);
}

export function run(stage: Stage, { at, do: verb, object = '', ...keys }: EventKeys): void {
  const { world } = stage;
  const id = stage.ids.get(object) ?? 0n;
  const actor = stage.actors.get(id);
  const { speed = 1, length = 0, blendTime = 0.3, simulateBelow } = keys;
  const verbs: Partial<Record<string, () => unknown>> = {
    shoot: () => world.shoot(keys),
    explode: () => world.explode(keys),
    slice: () => world.destructibles.slice(id, { point: keys.point, normal: keys.normal }, speed),
    cut: () => world.cables.cut({ cable: id }, keys.fraction ?? 0.5),
    reel: () =>
      stage.cables.includes(id)
        ? world.cables.reel({ cable: id }, length, speed)
        : world.chains.reel(id, length, speed),
    release: () => world.chains.release(id),
    play: () => actor?.play(keys.animation ?? '', blendTime),
    get_up: () => world.characters.getUp(id, blendTime),
    react: () => {
      world.characters.react(id, {
        bone: actor?.model.skeleton.bones.findIndex(({ name }) => name === keys.joint),
        impulse: keys.impulse,
      });
    },
    ragdoll: () => {
      if (keys.weight === 0) world.characters.animate(id, undefined, blendTime);
      else if (simulateBelow) for (const below of simulateBelow) world.characters.simulate(id, { below, blendTime });
      else stage.goLimp(id);
    },
  };
  if (!verbs[verb]) throw new Error(`the demo does not know the event "${verb}" at ${at} s`);
  verbs[verb]();
}
