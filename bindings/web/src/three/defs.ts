// The options of panes, cables and chains, which need no source.
import type { Material } from 'three';
import type { MeshData } from '../bridge/meshes.js';
import type { Vec3Like } from '../bridge/vectors.js';
import { invalid } from '../errors.js';
import * as c from '../generated/simulation.js';
import { shareOut, without } from '../options.js';
import { gatherInFrame } from './cutting.js';
import {
  checkMaterial,
  glassEdgeMaterial,
  glassMaterial,
  type Look,
  paneLook,
  plainMaterial,
  tongueMaterial,
} from './looks.js';
import { frameOf, type Placement, placementKeys, type Source, toPose } from './spaces.js';

interface Drawn {
  renderMaterial?: Material;
}

/** It lies in its own XY plane, centred on its position, unless it has a `surface`. */
export interface PaneOptions extends Omit<c.GlassDef, 'surface'>, Omit<c.PaneDef, 'glass' | 'pose'>, Placement, Drawn {
  /** The glass as it was modelled, flat or curved. The pane takes its place and its materials, and hides it. */
  surface?: Source;
  /** Of edges and cracks. It should have both sides. */
  edgeMaterial?: Material;
}

/** A point in the world, or a place on an object: `{ object, frame: { position } }`. */
export type Hold = Vec3Like | c.Attachment;

export interface CableOptions
  extends Omit<c.CableDef, 'start' | 'end' | 'properties'>, c.CableProperties, Omit<c.TubeDef, 'color'>, Drawn {
  start: Hold;
  /** With none, the end hangs free. */
  end?: Hold;
}

export interface ChainOptions extends Omit<c.ChainDef, 'mouth'>, Drawn {
  /** It comes out along -Y of this. */
  mouth?: Hold;
}

function toAttachment(hold: Hold | undefined): c.Attachment | undefined {
  return hold && typeof hold === 'object' && ('x' in hold || 'length' in hold) ? { frame: { position: hold } } : hold;
}

function tubeLook(material: Material): Look {
  return { materials: [checkMaterial(material, 'renderMaterial')], castShadow: true, receiveShadow: true };
}

export function readPane(options: PaneOptions): [c.PaneDef, Look] {
  const { glass, pane } = shareOut(options, {
    glass: without(c.GlassDef.keys, 'surface'),
    pane: without(c.PaneDef.keys, 'glass', 'pose'),
    own: [...placementKeys, 'surface', 'renderMaterial', 'edgeMaterial'],
  });
  const { renderMaterial, edgeMaterial = glassEdgeMaterial } = options;
  const [object, gathered] = options.surface ? gatherInFrame(options.surface) : [];
  const surface: MeshData | undefined = gathered?.data;
  const faces = (gathered?.materials ?? [glassMaterial]).map((own) =>
    checkMaterial(renderMaterial ?? own, 'renderMaterial'),
  );
  return [
    { ...pane, glass: { ...glass, surface }, pose: toPose(options, object && frameOf(object)) },
    paneLook(faces, checkMaterial(edgeMaterial, 'edgeMaterial')),
  ];
}

export function readCable(options: CableOptions): [c.CableDef, Look, c.TubeDef] {
  const { cable, properties, tube } = shareOut(options, {
    cable: without(c.CableDef.keys, 'properties'),
    properties: c.CableProperties.keys,
    tube: without(c.TubeDef.keys, 'color'),
    own: ['renderMaterial'],
  });
  if (!(options.start as Hold | undefined)) throw invalid('a cable needs a start');
  const def = { ...cable, properties, start: toAttachment(options.start), end: toAttachment(options.end) };
  return [def, tubeLook(options.renderMaterial ?? plainMaterial), tube];
}

export function readChain(options: ChainOptions): [c.ChainDef, Look] {
  const { chain } = shareOut(options, { chain: c.ChainDef.keys, own: ['renderMaterial'] });
  return [{ ...chain, mouth: toAttachment(options.mouth) }, tubeLook(options.renderMaterial ?? tongueMaterial)];
}
