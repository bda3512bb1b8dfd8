// `sunder-wasm/three`: meshes in and meshes out, and a world that draws itself.
export { NO_INDEX, SunderError } from '../index.js';
export type { BodyId, CableId, ChainId, CharacterId, DestructibleId, ObjectId, PaneId, WorldEvent } from '../index.js';
export type { Asset, AssetOptions, DestructibleOptions } from './assets.js';
export type { BodyOptions } from './bodies.js';
export type { CharacterOptions } from './characters.js';
export type { CutPlane, PieceMesh, Prepared, ShatterOptions, SliceOptions } from './cutting.js';
export type { CableOptions, ChainOptions, Hold, PaneOptions } from './defs.js';
export { toGeometry } from './geometry.js';
export type { MaterialRule } from './rules.js';
export type { Placement, Source } from './spaces.js';
export { load, type Sunder } from './sunder.js';
export type { World, WorldOptions } from './world.js';
