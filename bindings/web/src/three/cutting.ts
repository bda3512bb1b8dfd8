// Meshes in, meshes out.
import { type BufferGeometry, type Material, Mesh, type Object3D, type Plane, type Vector3 } from 'three';
import type { MeshData } from '../bridge/meshes.js';
import type { Vec3Like } from '../bridge/vectors.js';
import type * as core from '../cut.js';
import { prepare } from '../cut.js';
import { expected } from '../errors.js';
import type { Solid } from '../generated/cutting.js';
import type { KitOptions } from '../presets.js';
import type { Sunder } from '../sunder.js';
import { gather, type Gathered } from './gather.js';
import { toGeometry } from './geometry.js';
import { cutLook, type Look, sidesOf } from './looks.js';
import { type Frame, frameOf, matrixOf, objectOf, type Source, toVector } from './spaces.js';

/** Its origin is its centre of mass, its scale is one, and it lies where it did in the source, in world space. */
export interface PieceMesh extends Mesh<BufferGeometry, Material[]> {
  userData: Pick<core.Piece, 'volume' | 'mass' | 'inertia' | 'neighbours' | 'hulls'> & Record<string, unknown>;
}

/** The same options, with a three.js material for the cut faces. */
export type WithMaterial<Options> = Omit<Options, 'innerMaterial'> & {
  /** Of the cut faces. By default the source's first material or, if that has textures or vertex colours, plain stone. */
  innerMaterial?: Material;
};

/** Points and directions are in world space. */
export type ShatterOptions = WithMaterial<core.ShatterOptions>;
export type SliceOptions = WithMaterial<core.SliceOptions>;
export type CutPlane = Plane | core.CutPlane;

function pointIn({ position, rotation }: Frame, point: Vec3Like, name: string): Vector3 {
  return toVector(point, name).sub(position).applyQuaternion(rotation.clone().invert());
}

function directionIn({ rotation }: Frame, direction: Vec3Like, name: string): Vector3 {
  return toVector(direction, name).applyQuaternion(rotation.clone().invert());
}

/** Brings the points and directions of a pattern from the world's space into a frame's. */
export function patternIn<Options extends Pick<core.ShatterOptions, 'impact' | 'axis' | 'sites' | 'grain'>>(
  frame: Frame,
  options: Options,
): Options {
  const { impact, axis, sites, grain } = options;
  const points =
    sites && typeof sites[0] === 'number' ? triples(sites as ArrayLike<number>) : (sites as Vec3Like[] | undefined);
  return {
    ...options,
    ...(impact && { impact: pointIn(frame, impact, 'impact') }),
    ...(axis && { axis: directionIn(frame, axis, 'axis') }),
    ...(grain && { grain: directionIn(frame, grain, 'grain') }),
    ...(points && { sites: points.map((site, i) => pointIn(frame, site, `sites[${i}]`)) }),
  };
}

function triples(numbers: ArrayLike<number>): number[][] {
  return Array.from({ length: Math.ceil(numbers.length / 3) }, (_, i) => [0, 1, 2].map((k) => numbers[3 * i + k]));
}

/** One cut of a source, as it stands now: what goes to the cutter, and how to make meshes of what comes back. */
export class Cut {
  readonly options: core.ShatterOptions;
  private readonly frame: Frame;
  private readonly look: Look;
  private readonly materials: Material[];

  constructor(
    private readonly object: Object3D,
    { meshes, materials }: Omit<Gathered, 'data'>,
    options: ShatterOptions,
  ) {
    if (typeof options !== 'object') throw expected('the options', 'an object, such as { pieces: 50 }', options);
    this.frame = frameOf(object);
    this.materials = materials;
    this.look = cutLook(meshes, materials, options.innerMaterial);
    this.options = { ...patternIn(this.frame, options), innerMaterial: materials.length };
  }

  /** The options for a mesh that is still to be repaired. */
  get withSides(): core.ShatterOptions {
    return { ...sidesOf(this.materials), ...this.options };
  }

  planeOf(plane: CutPlane): core.CutPlane {
    if (typeof plane !== 'object') throw expected('the plane', 'a THREE.Plane, or { point, normal }', plane);
    const [point, rest] =
      'isPlane' in plane
        ? [plane.normal.clone().multiplyScalar(-plane.constant / plane.normal.lengthSq()), {}]
        : [plane.point, plane];
    return {
      ...rest,
      normal: directionIn(this.frame, plane.normal, 'normal'),
      point: pointIn(this.frame, point, 'point'),
    };
  }

  toMeshes(pieces: core.Piece[]): PieceMesh[] {
    return pieces.map(({ mesh, detail, center, ...facts }, i) => {
      const piece = Object.assign(this.toMesh(mesh, `piece_${i}`), { userData: facts });
      piece.position.copy(center).applyQuaternion(this.frame.rotation).add(this.frame.position);
      piece.quaternion.copy(this.frame.rotation);
      if (detail) piece.add(this.toMesh(detail, `piece_${i}_detail`));
      piece.updateMatrixWorld();
      return piece;
    });
  }

  private toMesh(data: MeshData, name: string): Mesh<BufferGeometry, Material[]> {
    const { materials, castShadow, receiveShadow } = this.look;
    const mesh = Object.assign(new Mesh(toGeometry(data), [...materials]), { name, castShadow, receiveShadow });
    mesh.layers.mask = this.object.layers.mask;
    return mesh;
  }
}

export function gatherInFrame(source: Source): [Object3D, Gathered] {
  const object = objectOf(source);
  return [object, gather(object, matrixOf(frameOf(object)))];
}

/** A source that has been read and repaired, to be cut at less cost. It keeps the shape and scale that it had then. */
export class Prepared {
  readonly #solid: Solid;
  readonly #object: Object3D;
  readonly #drawn: Omit<Gathered, 'data'>;
  readonly #sunder: Sunder;

  /** @internal */
  constructor(sunder: Sunder, source: Source, options: core.RepairOptions) {
    const [object, { data, ...drawn }] = gatherInFrame(source);
    [this.#sunder, this.#object, this.#drawn] = [sunder, object, drawn];
    this.#solid = prepare(sunder, data, { ...sidesOf(drawn.materials), ...options });
  }

  /** In cubic metres. */
  get volume(): number {
    return this.#solid.volume();
  }

  /** The pieces lie where the source is now. */
  shatter(options: Omit<ShatterOptions, keyof (core.RepairOptions & KitOptions)> = {}): PieceMesh[] {
    const cut = new Cut(this.#object, this.#drawn, options);
    return cut.toMeshes(this.#sunder.shatter(this.#solid, cut.options));
  }

  slice(plane: CutPlane, options: Omit<SliceOptions, keyof core.RepairOptions> = {}): PieceMesh[] {
    const cut = new Cut(this.#object, this.#drawn, options);
    return cut.toMeshes(this.#sunder.slice(this.#solid, cut.planeOf(plane), cut.options));
  }

  dispose(): void {
    this.#solid.dispose();
  }
}
