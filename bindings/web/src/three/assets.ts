// Destructibles: a source is fractured into an asset, which any number of copies share.
import { Box3, Matrix4 } from 'three';
import { requireList } from '../bridge/lists.js';
import { type AabbLike, CutDef, PatternDef, RepairDef } from '../generated/cutting.js';
import * as c from '../generated/simulation.js';
import { patternKeys, type PatternOptions, shareOut, toPatternDef, without } from '../options.js';
import { type KitOptions, withPreset } from '../presets.js';
import type { Simulation } from '../simulation.js';
import { gatherInFrame, patternIn, type WithMaterial } from './cutting.js';
import { cutLook, type Look, sidesOf } from './looks.js';
import { type MaterialRule, toRules } from './rules.js';
import {
  type Frame,
  frameOf,
  type Placement,
  placementKeys,
  type Source,
  stretchOf,
  toPose,
  toVector,
} from './spaces.js';

/** Points and directions are in world space. */
export interface AssetOptions
  extends
    PatternOptions,
    RepairDef,
    KitOptions,
    WithMaterial<Omit<CutDef, 'density'>>,
    Omit<c.AssetDef, 'repair' | 'cut' | 'clusters' | 'materialRules' | 'partRules' | 'split'> {
  materialRules?: readonly MaterialRule[];
  clustering?: c.ClusterDef;
}

/** Boxes are in the source's own space, as its geometry is. By default it stands where the source does. */
export type DestructibleOptions = Omit<c.DestructibleDef, 'asset' | 'pose'> & Placement;

const assetGroups = {
  pattern: patternKeys(PatternDef.keys),
  repair: RepairDef.keys,
  cut: without(CutDef.keys, 'density'),
  asset: without(c.AssetDef.keys, 'repair', 'cut', 'clusters', 'partRules'),
  own: ['clustering', 'preset'],
};

export const assetKeys = Object.values(assetGroups).flat();
export const destructibleKeys = [...without(c.DestructibleDef.keys, 'asset', 'pose'), ...placementKeys];

/** Pieces, hulls and bonds, with their look. Copies share its geometry, on the GPU too. */
export class Asset {
  /** @internal */
  constructor(
    /** `core.cook()` gives bytes for `world.loadAsset()`. */
    readonly core: c.Asset,
    /** @internal */ readonly look: Look,
    /** @internal */ readonly origin?: { frame: Frame; stretch: Matrix4 },
  ) {}

  /** Copies that are in a world stay. */
  dispose(): void {
    this.core.dispose();
  }
}

export function shatterAsset(simulation: Simulation, source: Source, options: AssetOptions): Asset {
  const [object, gathered] = gatherInFrame(source);
  const { data, materials, meshes } = gathered;
  const frame = frameOf(object);
  const full = withPreset(simulation, data.positions, options, (material) => ({ material }));
  const defs = shareOut(patternIn(frame, full), assetGroups);
  const look = cutLook(meshes, materials, options.innerMaterial);
  const def = {
    ...defs.asset,
    ...toRules(options.materialRules ?? [], gathered, look),
    repair: { ...sidesOf(materials), ...defs.repair },
    cut: { ...defs.cut, innerMaterial: materials.length },
    clusters: options.clustering,
  };
  const core = simulation.shatterAsset(data, toPatternDef(defs.pattern), def);
  return new Asset(core, look, { frame, stretch: stretchOf(object) });
}

export function toDestructibleDef(
  asset: Asset,
  { position, rotation, ...def }: DestructibleOptions,
): c.DestructibleDef {
  const { core, origin } = asset;
  const stretched = (key: string, boxes: unknown): [string, Box3[]] => {
    requireList(boxes, key);
    return [
      key,
      (boxes as AabbLike[]).map(({ min = [], max = [] }, i) =>
        new Box3(toVector(min, `${key}[${i}].min`), toVector(max, `${key}[${i}].max`)).applyMatrix4(
          origin?.stretch ?? new Matrix4(),
        ),
      ),
    ];
  };
  const boxes = Object.entries(def).filter(([key]) => key === 'anchors' || key === 'foundations');
  return {
    ...def,
    ...Object.fromEntries(boxes.map(([key, value]) => stretched(key, value))),
    asset: core,
    pose: toPose({ position, rotation }, origin?.frame),
  };
}
