// `sunder-wasm`: typed arrays in and out, for any renderer or none.
import type { Simulation } from './simulation.js';

export type { BoneWeights, BoneWeightsLike, Moves } from './bridge/columns.js';
export type { MeshData, MeshDataLike } from './bridge/meshes.js';
export type { Quat, QuatLike, Vec2, Vec2Like, Vec3, Vec3Like, Vec4, Vec4Like } from './bridge/vectors.js';
export { readPieces } from './cut.js';
export type { CutOptions, CutPlane, Piece, RepairOptions, ShatterOptions, SliceOptions } from './cut.js';
export { type ErrorCode, SunderError } from './errors.js';
export type * from './generated/cutting.js';
export type * from './generated/simulation.js';
export type { PatternOptions } from './options.js';
export type { KitOptions } from './presets.js';
export { load, type Sunder } from './sunder.js';
export type { Simulation };

/** Stands for "none" where an index is expected. */
export const NO_INDEX = 0xffffffff;

/** The group of the faces that a cut makes. */
export const CUT_GROUP = 0xffff;

/** Loads the whole library: worlds, glass, structures, cables and rigs. It is fetched only when this is called. */
export async function loadSimulation(): Promise<Simulation> {
  return (await import('./simulation.js')).createSimulation();
}
