// Rules that name three.js objects and materials, as the library's rules that name numbers.
import type { Material, Object3D } from 'three';
import { invalid } from '../errors.js';
import type * as c from '../generated/simulation.js';
import { type Gathered, meshesUnder } from './gather.js';
import { checkMaterial, type Look } from './looks.js';

/** Says what the triangles under one object, or with one material, or both are made of, and how they break. */
export interface MaterialRule extends Omit<c.PartRule, 'renderMaterial' | 'group'> {
  node?: Object3D;
  renderMaterial?: Material;
  material?: c.AssetDef['material'];
  innerMaterial?: Material;
}

function placesOf<Item>(items: readonly Item[], wanted: readonly Item[], fault: string): number[] {
  const places = items.flatMap((item, place) => (wanted.includes(item) ? [place] : []));
  if (places.length === 0) throw invalid(fault);
  return places;
}

/** It adds inner materials to the look, and makes each mesh a group if a rule names a node. */
export function toRules(
  rules: readonly MaterialRule[],
  { data, materials, meshes, triangleCounts }: Gathered,
  look: Look,
): Pick<c.AssetDef, 'materialRules' | 'partRules'> {
  if (rules.some(({ node }) => node)) {
    const groups = (data.groups = new Uint16Array(data.indices.length / 3));
    triangleCounts.reduce((first, count, mesh) => (groups.fill(mesh, first, first + count), first + count), 0);
  }
  const [materialRules, partRules]: [c.MaterialRule[], c.PartRule[]] = [[], []];
  rules.forEach(({ node, renderMaterial, material, innerMaterial, ...part }, i) => {
    const name = `materialRules[${i}]`;
    const looks = renderMaterial
      ? placesOf(materials, [renderMaterial], `${name}.renderMaterial is not one of the source's materials`)
      : [undefined];
    const groups = node ? placesOf(meshes, meshesUnder(node), `${name}.node draws no part of the source`) : [undefined];
    const inner = innerMaterial && look.materials.push(checkMaterial(innerMaterial, `${name}.innerMaterial`)) - 1;
    const isPart = Object.keys(part).length > 0;
    if (!material && (!isPart || innerMaterial))
      throw invalid(`${name} needs a material${isPart ? '' : ', a role or a pattern'}`);
    for (const group of groups) {
      for (const index of looks) {
        if (material) materialRules.push({ renderMaterial: index, group, material, innerMaterial: inner });
        if (isPart) partRules.push({ ...part, renderMaterial: index, group });
      }
    }
  });
  return { materialRules, partRules };
}
