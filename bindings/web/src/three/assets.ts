// Destructibles: a source is fractured into an asset, which any number of copies share.
import { Box3, type Material, Matrix4 } from 'three';
import { requireList } from '../bridge/lists.js';
import { invalid } from '../errors.js';
import { type AabbLike, CutDef, PatternDef, RepairDef } from '../generated/cutting.js';
import * as c from '../generated/simulation.js';
import { patternKeys, type PatternOptions, shareOut, toPatternDef, without } from '../options.js';
import type { Simulation } from '../simulation.js';
import { gatherInFrame, patternIn, type WithMaterial } from './cutting.js';
import { checkMaterial, cutLook, type Look } from './looks.js';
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

/** Says what the triangles that have one three.js material are made of. */
export interface MaterialRule {
  renderMaterial: Material;
  material: NonNullable<c.AssetDef['material']>;
  innerMaterial?: Material;
}

/** Points and directions are in world space. */
export interface AssetOptions
  extends
    PatternOptions,
    RepairDef,
    WithMaterial<Omit<CutDef, 'density'>>,
    Omit<c.AssetDef, 'repair' | 'cut' | 'clusters' | 'materialRules'> {
  materialRules?: readonly MaterialRule[];
  clustering?: c.ClusterDef;
}

/** Boxes are in the source's own space, as its geometry is. By default it stands where the source does. */
export type DestructibleOptions = Omit<c.DestructibleDef, 'asset' | 'pose'> & Placement;

const assetGroups = {
  pattern: patternKeys(PatternDef.keys),
  repair: RepairDef.keys,
  cut: without(CutDef.keys, 'density'),
  asset: without(c.AssetDef.keys, 'repair', 'cut', 'clusters'),
  own: ['clustering'],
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
  const defs = shareOut(options, assetGroups);
  const [object, { data, materials, meshes }] = gatherInFrame(source);
  const frame = frameOf(object);
  const look = cutLook(meshes, materials, options.innerMaterial);
  const materialRules = options.materialRules?.flatMap(({ renderMaterial, innerMaterial, ...rule }, i) => {
    if (!materials.includes(renderMaterial))
      throw invalid(`materialRules[${i}].renderMaterial is not one of the source's materials`);
    const inner =
      innerMaterial && look.materials.push(checkMaterial(innerMaterial, `materialRules[${i}].innerMaterial`)) - 1;
    return materials.flatMap((material, index) =>
      material === renderMaterial ? [{ ...rule, renderMaterial: index, innerMaterial: inner }] : [],
    );
  });
  const def = {
    ...defs.asset,
    materialRules,
    repair: defs.repair,
    cut: { ...defs.cut, innerMaterial: materials.length },
    clusters: options.clustering,
  };
  const core = simulation.shatterAsset(data, toPatternDef(patternIn(frame, defs.pattern)), def);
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
