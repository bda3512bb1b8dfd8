// A whole cut in one call: a mesh in, and plain pieces out.
import { once } from './bridge/handle.js';
import { numbers, returnsList } from './bridge/lists.js';
import type { MeshData, MeshDataLike } from './bridge/meshes.js';
import { u32 } from './bridge/scalars.js';
import { checkKeys } from './bridge/structs.js';
import type { Vec3, Vec3Like } from './bridge/vectors.js';
import {
  Bond,
  type ColliderDef,
  CutDef,
  type CuttingCalls,
  type Fragments,
  PatternDef,
  RepairDef,
  Solid,
  Split,
} from './generated/cutting.js';
import { patternKeys, type PatternOptions, shareOut, toPatternDef } from './options.js';
import { type KitOptions, withPreset } from './presets.js';

/** One closed lump. It is plain data, with nothing to dispose of. Its origin is its centre of mass. */
export interface Piece {
  mesh: MeshData;
  /** Flat things that lie on it and have no inside: decals, leaves. */
  detail?: MeshData;
  /** Where its origin lies in the source. */
  center: Vec3;
  volume: number;
  mass: number;
  /** About the centre of mass: nine numbers, by columns. */
  inertia: number[];
  /** The pieces that it shares a face with. */
  neighbours: number[];
  /** The corners of each convex collider. Empty unless `colliders` was set. */
  hulls: Float32Array[];
}

export interface RepairOptions extends RepairDef {
  /** Hears what had to be done to give the mesh an inside: "capped 2 holes". */
  onRepair?: (repairs: string) => void;
}

export interface CutOptions extends CutDef {
  /** Gives each piece convex hulls, for a physics engine. */
  colliders?: boolean | ColliderDef;
}

export interface CutPlane {
  point: Vec3Like;
  normal: Vec3Like;
}

export type ShatterOptions = PatternOptions & CutOptions & RepairOptions & KitOptions;
export type SliceOptions = CutOptions & RepairOptions;

export const repairKeys = [...RepairDef.keys, 'onRepair'];

function hearRepairs<Made>(
  sunder: CuttingCalls,
  { onRepair, ...def }: RepairOptions,
  make: (def: RepairDef) => Made,
): Made {
  const heard: string[] = [];
  sunder.heap.onRepair = (repairs) => heard.push(repairs);
  try {
    const made = make(def);
    if (onRepair) heard.forEach((repairs) => onRepair(repairs));
    return made;
  } finally {
    sunder.heap.onRepair = undefined;
  }
}

export function prepare(sunder: CuttingCalls, mesh: MeshDataLike, options: RepairOptions): Solid {
  return hearRepairs(sunder, options, (def) => sunder.prepare(mesh, def));
}

/** Slices along the plane or, with none, shatters. */
export function cut(
  sunder: CuttingCalls,
  source: MeshDataLike | Solid,
  plane: CutPlane | null,
  options: ShatterOptions,
): Piece[] {
  sunder.requireAlive();
  if (plane !== null) checkKeys(plane, ['point', 'normal'], 'the plane');
  const isKit = !plane && !(source instanceof Solid);
  const full = isKit ? withPreset(sunder, source.positions, options, ({ density }) => ({ density })) : options;
  const defs = shareOut(full, {
    pattern: plane ? [] : patternKeys(PatternDef.keys),
    cut: CutDef.keys,
    repair: source instanceof Solid ? [] : repairKeys,
    own: isKit ? ['colliders', 'preset', 'split'] : ['colliders'],
  });
  const read = (fragments: Fragments): Piece[] =>
    once(fragments, () => {
      if (options.colliders) fragments.addColliders(options.colliders === true ? {} : options.colliders);
      return readPieces(fragments);
    });
  if (isKit && full.split !== undefined && Split.numberOf(full.split, 'split') > 0) {
    const shatter = (def: RepairDef): Fragments =>
      sunder.shatterParts(source, toPatternDef(defs.pattern), def, defs.cut);
    return read(hearRepairs(sunder, defs.repair, shatter));
  }
  const cutSolid = (solid: Solid): Piece[] =>
    read(
      plane ? solid.slice(plane.point, plane.normal, defs.cut) : solid.shatter(toPatternDef(defs.pattern), defs.cut),
    );
  return source instanceof Solid ? cutSolid(source) : once(prepare(sunder, source, defs.repair), cutSolid);
}

/** Bonds as plain words, of which the first two are the pieces. An object for each would cost a tenth of a cut. */
const bondWords = numbers(Bond, u32);

/** Copies out all that some fragments hold. */
export function readPieces(fragments: Fragments): Piece[] {
  const pieces = fragments.pieces().map(({ center, volume, mass, inertia, hullCount }, i): Piece => {
    const detail = fragments.detail(i);
    const hulls = Array.from({ length: hullCount }, (_, hull) => fragments.hull(i, hull).positions);
    return {
      mesh: fragments.mesh(i),
      ...(detail.indices.length > 0 && { detail }),
      center,
      volume,
      mass,
      inertia,
      neighbours: [],
      hulls,
    };
  });
  const bonds = fragments.call('sunder_fragments_bonds', [], returnsList(bondWords));
  for (let at = 0; at < bonds.length; at += Bond.size / u32.size) {
    const [a, b] = [bonds[at], bonds[at + 1]];
    pieces[a].neighbours.push(b);
    pieces[b].neighbours.push(a);
  }
  return pieces;
}
