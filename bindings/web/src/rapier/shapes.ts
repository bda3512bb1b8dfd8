// Shapes, from Rapier to Sunder and back.
import type * as Rapier from '@dimforge/rapier3d-compat';
import { invalid } from '../errors.js';
import type { Shape, ShapeLike } from '../generated/cutting.js';

/** The module, from either of Rapier's 3D packages. */
export type RapierModule = Pick<typeof Rapier, 'ColliderDesc' | 'RigidBodyDesc' | 'RigidBodyType' | 'ShapeType'>;

/** The fields of all the kinds of shape. Each has those of its `type`. */
type Measures = Pick<Rapier.Cylinder, 'radius' | 'halfHeight'> &
  Pick<Rapier.Cuboid, 'halfExtents'> &
  Pick<Rapier.TriMesh, 'vertices' | 'indices'> &
  Pick<Rapier.Heightfield, 'nrows' | 'ncols' | 'heights' | 'scale'> & { borderRadius?: number };

function circle(radius: number, y: number): number[] {
  return Array.from({ length: 24 }, (_, i) => [
    radius * Math.cos((i * Math.PI) / 12),
    y,
    radius * Math.sin((i * Math.PI) / 12),
  ]).flat();
}

/** Rapier's is centred and lists its heights by columns. As triangles it keeps the diagonals that Rapier gives it. */
function heightField({ nrows, ncols, heights, scale }: Measures): ShapeLike {
  const points = Array.from(heights, (height, i) => [
    (Math.floor(i / (nrows + 1)) / ncols - 0.5) * scale.x,
    height * scale.y,
    ((i % (nrows + 1)) / nrows - 0.5) * scale.z,
  ]).flat();
  return { kind: 'triangle_mesh', points, indices: gridTriangles(ncols + 1, nrows + 1) };
}

/** For points that lie in `lines` of `length`, which run along Z and follow each other along X. */
function gridTriangles(lines: number, length: number): number[] {
  const corners = Array.from({ length: (lines - 1) * length }, (_, i) => i).filter((i) => (i + 1) % length !== 0);
  return corners.flatMap((i) => [i, i + 1, i + length, i + 1, i + length + 1, i + length]);
}

/** Rounded shapes get sharp edges at the same outer size. A mesh that moves freely becomes its hull. */
export function fromRapier({ ShapeType }: RapierModule, shape: Rapier.Shape, dynamic: boolean): ShapeLike {
  const measures = shape as unknown as Measures;
  const { borderRadius: border = 0, radius, halfHeight, halfExtents, vertices, indices } = measures;
  switch (shape.type) {
    case ShapeType.Ball:
      return { kind: 'sphere', radius };
    case ShapeType.Capsule:
      return { kind: 'capsule', radius, length: 2 * halfHeight };
    case ShapeType.Cuboid:
    case ShapeType.RoundCuboid: {
      const { x, y, z } = halfExtents;
      return { kind: 'box', size: [x, y, z].map((half) => 2 * (half + border)) };
    }
    case ShapeType.Cylinder:
    case ShapeType.RoundCylinder:
      return { kind: 'hull', points: [-1, 1].flatMap((end) => circle(radius + border, end * (halfHeight + border))) };
    case ShapeType.Cone:
    case ShapeType.RoundCone:
      return { kind: 'hull', points: [0, halfHeight + border, 0, ...circle(radius + border, -halfHeight - border)] };
    case ShapeType.ConvexPolyhedron:
    case ShapeType.RoundConvexPolyhedron:
      return { kind: 'hull', points: vertices };
    case ShapeType.TriMesh:
      return dynamic ? { kind: 'hull', points: vertices } : { kind: 'triangle_mesh', points: vertices, indices };
    case ShapeType.HeightField:
      return heightField(measures);
    default:
      throw invalid(
        `Sunder has no shape like Rapier's ${ShapeType[shape.type]}: use another, or have \`describe\` give false for it`,
      );
  }
}

/** Null for a hull that is too thin for Rapier. */
export function toRapier({ ColliderDesc }: RapierModule, shape: Shape): Rapier.ColliderDesc | null {
  const { radius, size, points, columns, rows, spacing, heights } = shape;
  switch (shape.kind) {
    case 'sphere':
      return ColliderDesc.ball(radius);
    case 'capsule':
      return ColliderDesc.capsule(shape.length / 2, radius);
    case 'box':
      return ColliderDesc.cuboid(size.x / 2, size.y / 2, size.z / 2);
    case 'hull':
      return ColliderDesc.convexHull(points);
    case 'triangle_mesh':
      return ColliderDesc.trimesh(points, shape.indices);
    case 'height_field': {
      const samples = Array.from(heights, (_, i) => {
        const [column, row] = [Math.floor(i / rows), i % rows];
        return [column * spacing.x, heights[row * columns + column], row * spacing.y];
      });
      return ColliderDesc.trimesh(new Float32Array(samples.flat()), new Uint32Array(gridTriangles(columns, rows)));
    }
  }
}
