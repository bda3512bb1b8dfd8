// What each built-in material looks like, outside and where it has broken.
import { CanvasTexture, Color, MathUtils, MeshStandardMaterial, RepeatWrapping, SRGBColorSpace } from 'three';

const looks = {
  stone: { outer: 0xcbc5bc, inner: 0xe4d4bc, roughness: 0.85 },
  concrete: { outer: 0xc5c3bf, inner: 0xbcb8b1, roughness: 0.9 },
  brick: { outer: 0xc4785c, inner: 0xd98d62, roughness: 0.9 },
  ceramic: { outer: 0xedede9, inner: 0xe7ad86, roughness: 0.25 },
  wood: { outer: 0xad8961, inner: 0xedcb9b, roughness: 0.7 },
  steel: { outer: 0x9a9ea6, inner: 0xdadbdf, roughness: 0.4 },
};

export type MaterialName = keyof typeof looks;

const side = 256;
const textures = new Map<string, CanvasTexture>();

/** A grey pattern that repeats in each metre. */
function paint(pattern: 'grit' | 'bricks' | 'grain'): CanvasTexture {
  const canvas = Object.assign(document.createElement('canvas'), { width: side, height: side });
  const pen = canvas.getContext('2d');
  const box = (grey: number, opacity: number, ...place: [number, number, number, number]): void => {
    if (pen) Object.assign(pen, { fillStyle: `rgb(${grey} ${grey} ${grey} / ${opacity})` }).fillRect(...place);
  };
  const random = (most: number): number => MathUtils.seededRandom() * most;
  box(pattern === 'bricks' ? 165 : 245, 1, 0, 0, side, side);
  for (let i = 0; pattern === 'bricks' && i < 32; ++i) {
    const [x, y, shade] = [((i % 4) + (Math.floor(i / 4) % 2) / 2) * 64, Math.floor(i / 4) * 32, 215 + random(40)];
    for (const wrap of [0, -side]) box(shade, 1, x + wrap, y, 61, 29);
  }
  for (let i = 0; pattern === 'grain' && i < 120; ++i) box(90, random(0.14), random(side), 0, 1 + random(3), side);
  for (let i = 0; i < 5000; ++i) box(60, random(0.1), random(side), random(side), 1 + random(3), 1 + random(3));
  return Object.assign(new CanvasTexture(canvas), {
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    colorSpace: SRGBColorSpace,
    anisotropy: 4,
  });
}

function textureOf(name: MaterialName, inside: boolean): CanvasTexture | null {
  if (!inside && (name === 'ceramic' || name === 'steel')) return null;
  const pattern = name === 'wood' ? 'grain' : name === 'brick' && !inside ? 'bricks' : 'grit';
  const texture = textures.get(pattern) ?? paint(pattern);
  textures.set(pattern, texture);
  return texture;
}

export function outerMaterial(name: MaterialName = 'stone', color?: string): MeshStandardMaterial {
  const { outer, roughness } = looks[name];
  return new MeshStandardMaterial({
    color: color ?? outer,
    roughness,
    metalness: name === 'steel' ? 0.5 : 0,
    map: textureOf(name, false),
  });
}

export function innerMaterial(name: MaterialName = 'stone'): MeshStandardMaterial {
  return new MeshStandardMaterial({ color: looks[name].inner, roughness: 0.95, map: textureOf(name, true) });
}

export function dustColor(name: string): Color {
  return new Color(name in looks ? looks[name as MaterialName].inner : 0xffffff).lerp(new Color(0xd8d2c8), 0.6);
}
