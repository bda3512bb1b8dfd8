// Puffs of dust where things break. The world reports what is too small for a body, and leaves it to the renderer.
import type { WorldEvent } from 'sunder-wasm/three';
import * as THREE from 'three';
import { dustColor } from './materials.js';

interface Puff {
  position: THREE.Vector3;
  velocity: THREE.Vector3;
  color: THREE.Color;
  size: number;
  /** From 0 to 1. */
  age: number;
  /** A glint of glass falls, where dust hangs. */
  falls: boolean;
}

const most = 600;
const lifetime = 1.4;

const material = new THREE.ShaderMaterial({
  transparent: true,
  depthWrite: false,
  uniforms: { height: { value: 1 } },
  vertexShader: `
    uniform float height;
    attribute vec4 tint;
    attribute float size;
    varying vec4 shade;
    void main() {
      shade = tint;
      gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
      gl_PointSize = max(2.0, 0.5 * size * height * projectionMatrix[1][1] / gl_Position.w);
    }`,
  fragmentShader: `
    varying vec4 shade;
    void main() {
      gl_FragColor = vec4(shade.rgb, shade.a * (1.0 - smoothstep(0.0, 0.5, length(gl_PointCoord - 0.5))));
      #include <colorspace_fragment>
    }`,
});

export class Dust {
  readonly points = Object.assign(new THREE.Points(new THREE.BufferGeometry(), material), { frustumCulled: false });
  private puffs: Puff[] = [];

  constructor() {
    for (const [name, width] of Object.entries({ position: 3, tint: 4, size: 1 })) {
      this.points.geometry.setAttribute(name, new THREE.BufferAttribute(new Float32Array(most * width), width));
    }
  }

  hear({ type, material: name, point, velocity, size }: WorldEvent): void {
    if (type === 'dust' && name === 'glass') this.add(point, dustColor(name), 0.012, true, velocity);
    else if (['dust', 'broke', 'created'].includes(type) && name !== 'glass')
      this.add(
        point,
        dustColor(name),
        THREE.MathUtils.clamp(2.5 * size, 0.1, 1.2),
        false,
        new THREE.Vector3().copy(velocity).multiplyScalar(0.6),
      );
  }

  burst(center: THREE.Vector3, radius: number): void {
    for (let i = 0; i < 12; ++i)
      this.add(
        center,
        dustColor(''),
        0.6 * radius,
        false,
        new THREE.Vector3().randomDirection().multiplyScalar(2.5 * radius),
      );
  }

  clear(): void {
    this.puffs = [];
  }

  update(seconds: number, pixelHeight: number): void {
    this.puffs = this.puffs.filter((puff) => (puff.age += seconds / lifetime) < 1);
    const { geometry } = this.points;
    const { position, tint, size } = geometry.attributes;
    this.puffs.forEach((puff, i) => {
      if (puff.falls) puff.velocity.y -= 9.81 * seconds;
      else puff.velocity.multiplyScalar(Math.exp(-3 * seconds));
      const { x, y, z } = puff.position.addScaledVector(puff.velocity, seconds);
      position.setXYZ(i, x, y, z);
      tint.setXYZW(i, puff.color.r, puff.color.g, puff.color.b, (puff.falls ? 1 : 0.16) * (1 - puff.age));
      size.setX(i, puff.falls ? puff.size : puff.size * (0.6 + 1.4 * Math.sqrt(puff.age)));
    });
    position.needsUpdate = tint.needsUpdate = size.needsUpdate = true;
    geometry.setDrawRange(0, this.puffs.length);
    material.uniforms.height.value = pixelHeight;
  }

  private add(
    at: THREE.Vector3Like,
    color: THREE.Color,
    size: number,
    falls = false,
    velocity: THREE.Vector3Like = { x: 0, y: 0.3, z: 0 },
  ): void {
    if (this.puffs.length === most) return;
    const scatter = new THREE.Vector3().randomDirection().multiplyScalar(0.5);
    this.puffs.push({
      position: new THREE.Vector3().copy(at),
      velocity: scatter.add(velocity),
      color,
      size,
      age: 0,
      falls,
    });
  }
}
