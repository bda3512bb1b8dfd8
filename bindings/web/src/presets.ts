// A preset as the flat options that it stands for.
import type { CuttingCalls, Material, Preset, Split } from './generated/cutting.js';
import type { PatternOptions } from './options.js';

export interface KitOptions {
  /** Chooses the material, the pattern and the walls. Other options override it. */
  preset?: Preset;
  /** With `parts`, each plank or brick comes away as it was modelled. */
  split?: Split;
}

function diagonalOf(positions: ArrayLike<number>): number {
  const sides = [0, 1, 2].map((axis) => {
    let [low, high] = [Infinity, -Infinity];
    for (let i = axis; i < positions.length; i += 3)
      [low, high] = [Math.min(low, positions[i]), Math.max(high, positions[i])];
    return high - low;
  });
  return Math.sqrt(sides.reduce((sum, side) => sum + side * side, 0));
}

/** The options, with what their preset chooses wherever they say nothing. `substance` makes options of its material. */
export function withPreset<Options extends KitOptions & PatternOptions & { hollow?: number }>(
  sunder: CuttingCalls,
  positions: ArrayLike<number>,
  options: Options,
  substance: (material: Material) => object,
): Options {
  if (options.preset === undefined) return options;
  const { material, kind, floors, ...settings } = sunder.presetSettings(options.preset, diagonalOf(positions));
  const impliesPattern = options.impact !== undefined || Array.isArray(options.pieces);
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  return {
    ...settings,
    ...substance(material),
    ...(!impliesPattern && { pattern: kind }),
    ...(options.hollow !== 0 && { floors }),
    ...(Object.fromEntries(given) as Options),
  };
}
