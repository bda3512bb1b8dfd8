// What things look like where the user does not say. These materials are shared, and never disposed of.
import { DoubleSide, type Material, type Mesh, MeshBasicMaterial, MeshStandardMaterial } from 'three';
import { expected } from '../errors.js';

/** What repair must know in order to keep the look of these materials. */
export function sidesOf(materials: readonly Material[]): { doubleSided: number[]; seeThrough: number[] } {
  const where = (holds: (material: Material) => boolean): number[] =>
    materials.flatMap((material, index) => (holds(material) ? [index] : []));
  return {
    doubleSided: where((material) => material.side === DoubleSide),
    seeThrough: where(
      (material) =>
        material.transparent ||
        material.alphaTest > 0 ||
        ('transmission' in material && Number(material.transmission) > 0),
    ),
  };
}

/** How an object is drawn. */
export interface Look {
  /** By the numbers that its triangles have. */
  materials: Material[];
  castShadow: boolean;
  receiveShadow: boolean;
}

const stone = 0xc9b9a0;
const litStone = new MeshStandardMaterial({ name: 'inner', color: stone, roughness: 0.95 });
const unlitStone = new MeshBasicMaterial({ name: 'inner', color: stone });

export const plainMaterial = new MeshStandardMaterial({ name: 'plain', color: 0x8a8a8a, roughness: 0.8 });
export const tongueMaterial = new MeshStandardMaterial({ name: 'tongue', color: 0xd9596f, roughness: 0.3 });
export const glassMaterial = new MeshStandardMaterial({
  name: 'glass',
  color: 0x7ca5ad,
  roughness: 0.05,
  transparent: true,
  opacity: 0.3,
  depthWrite: false,
});
export const glassEdgeMaterial = new MeshStandardMaterial({
  name: 'glass edge',
  color: 0xdff3f0,
  emissive: 0x7c8c8a,
  roughness: 0.25,
  side: DoubleSide,
});

export function checkMaterial(material: Material, name: string): Material {
  if (!(material as Partial<Material> | null)?.isMaterial) throw expected(name, 'a THREE.Material', material);
  return material;
}

/** A thing of one plain colour has it right through. A texture would be scrambled on a cut face, so that gets stone. */
export function innerMaterialFor(outer: Material[]): Material {
  const [first] = outer;
  const isPainted =
    first.vertexColors || Object.entries(first).some(([key, value]) => /^map$|(?<!^env)Map$/.test(key) && value);
  if (!isPainted) return first;
  return 'isMeshBasicMaterial' in first ? unlitStone : litStone;
}

/** The last material is that of cut faces. */
export function cutLook(meshes: Mesh[], outer: Material[], inner = innerMaterialFor(outer)): Look {
  return {
    materials: [...outer, checkMaterial(inner, 'innerMaterial')],
    castShadow: meshes.some((mesh) => mesh.castShadow),
    receiveShadow: meshes.some((mesh) => mesh.receiveShadow),
  };
}

/** The second material is that of broken edges and cracks. */
export function paneLook([first, ...others]: Material[], edge: Material = glassEdgeMaterial): Look {
  return { materials: [first, edge, ...others], castShadow: false, receiveShadow: false };
}
