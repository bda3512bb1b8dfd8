// The renderer, the sky, the sun and the camera.
import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';

const horizon = new THREE.Color(0xd3deec);

function paintSky(): THREE.Texture {
  const canvas = Object.assign(document.createElement('canvas'), { width: 256, height: 128 });
  const pen = canvas.getContext('2d');
  if (pen) {
    const gradient = pen.createLinearGradient(0, 0, 0, canvas.height);
    for (const [at, color] of [
      [0, '#4f7fca'],
      [0.4, '#86abe0'],
      [0.49, horizon.getStyle()],
      [0.52, horizon.getStyle()],
      [0.7, '#8a8880'],
    ] as const)
      gradient.addColorStop(at, color);
    pen.fillStyle = gradient;
    pen.fillRect(0, 0, canvas.width, canvas.height);
  }
  return Object.assign(new THREE.CanvasTexture(canvas), {
    mapping: THREE.EquirectangularReflectionMapping,
    colorSpace: THREE.SRGBColorSpace,
  });
}

export class Scenery {
  readonly scene = new THREE.Scene();
  readonly camera = new THREE.PerspectiveCamera();
  readonly controls: OrbitControls;
  readonly renderer: THREE.WebGLRenderer;
  private readonly sun = new THREE.DirectionalLight(0xfff1dd, 2.6);
  private readonly fog = new THREE.Fog(horizon);

  constructor(canvas: HTMLCanvasElement) {
    this.renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
    this.renderer.shadowMap.enabled = true;
    this.renderer.toneMapping = THREE.NeutralToneMapping;
    this.renderer.toneMappingExposure = 1.15;
    this.controls = Object.assign(new OrbitControls(this.camera, canvas), { maxPolarAngle: 0.52 * Math.PI });

    const sky = paintSky();
    Object.assign(this.scene, { background: sky, environment: sky, environmentIntensity: 0.55, fog: this.fog });
    this.sun.castShadow = true;
    this.sun.shadow.mapSize.setScalar(2048);
    this.sun.shadow.radius = 2;
    this.scene.add(this.sun, this.sun.target, new THREE.AmbientLight(0xffe6c8, 0.8));
    window.addEventListener('resize', () => this.fit());
    this.fit();
  }

  /** Sizes the fog and the shadows to suit. */
  lookAt(eye: THREE.Vector3, target: THREE.Vector3): void {
    const reach = eye.distanceTo(target);
    this.camera.position.copy(eye);
    Object.assign(this.camera, { near: reach / 50, far: 40 * reach });
    Object.assign(this.controls, { minDistance: reach / 10, maxDistance: 4 * reach }).target.copy(target);
    this.controls.update();
    Object.assign(this.fog, { near: reach, far: Math.min(14 * reach, 280) });

    this.sun.target.position.copy(target);
    this.sun.position.set(-0.9, 1.7, 1.2).multiplyScalar(reach).add(target);
    Object.assign(this.sun.shadow.camera, {
      left: -reach,
      right: reach,
      top: reach,
      bottom: -reach,
      far: 5 * reach,
    }).updateProjectionMatrix();
    this.sun.shadow.normalBias = reach / 500;
    this.fit();
  }

  render(): void {
    this.renderer.render(this.scene, this.camera);
  }

  /** A tall screen sees as far to the sides as a square one would. */
  private fit(): void {
    const aspect = innerWidth / innerHeight;
    const fov = 2 * Math.atan(0.39 * Math.max(1, 1.2 / aspect));
    Object.assign(this.camera, { aspect, fov: THREE.MathUtils.radToDeg(fov) }).updateProjectionMatrix();
    this.camera.setViewOffset(innerWidth, innerHeight, 0, 25, innerWidth, innerHeight); // Clear of the controls.
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.renderer.setSize(innerWidth, innerHeight, false);
  }
}
