// Flat options, as people write them, to the several defs that the library takes.
import { checkKeys } from './bridge/structs.js';
import { Pattern, type PatternDef } from './generated/cutting.js';

/** The settings of a `PatternDef`, under the names that scenes and the command give them. */
export interface PatternOptions extends Omit<PatternDef, 'kind' | 'pieces' | 'counts'> {
  /** By default `uniform`; or `impact` if there is an impact; or `grid` if `pieces` is three counts. */
  pattern?: Pattern;
  /** How many sites are placed inside the solid (50), or the cells along X, Y and Z. Islands in a cell add a few. */
  pieces?: number | readonly [number, number, number];
}

export function without(keys: readonly string[], ...left: string[]): string[] {
  return keys.filter((key) => !left.includes(key));
}

export function patternKeys(defKeys: readonly string[]): string[] {
  return ['pattern', ...without(defKeys, 'kind', 'counts')];
}

export function toPatternDef({ pattern, pieces, ...rest }: PatternOptions): PatternDef {
  if (pattern) Pattern.numberOf(pattern, 'pattern'); // So that a message has the name that the user wrote.
  if (Array.isArray(pieces)) return { ...rest, kind: pattern ?? 'grid', counts: pieces };
  return { ...rest, kind: pattern ?? (rest.impact ? 'impact' : 'uniform'), pieces: pieces as number | undefined };
}

/** Gives each group the options that it has a key for. A key that none has is an error. */
export function shareOut<Group extends string>(
  options: object,
  groups: Record<Group, readonly string[]>,
): Record<Group, object> {
  const entries = Object.entries<readonly string[]>(groups);
  checkKeys(options, [...new Set(entries.flatMap(([, keys]) => keys))], 'the options object');
  const share = (keys: readonly string[]): object =>
    Object.fromEntries(keys.filter((key) => options[key] !== undefined).map((key) => [key, options[key]]));
  return Object.fromEntries(entries.map(([group, keys]) => [group, share(keys)])) as Record<Group, object>;
}
