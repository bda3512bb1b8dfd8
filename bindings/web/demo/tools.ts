// What a click, a tap or a drag does.
import * as THREE from 'three';
import { element, press, Slider } from './page.js';
import type { Scenery } from './scenery.js';
import type { Stage } from './stage.js';

const hints = {
  shoot: 'Click or tap to shoot. Drag to look round.',
  slice: 'Drag a line right across a solid or a cable.',
  blast: 'Click or tap to set off a blast. Drag to look round.',
};
type Tool = keyof typeof hints;

const reach = 300;

function shoot(stage: Stage, { origin, direction }: THREE.Ray, mass: number): void {
  stage.goLimp(stage.world.physics.castRay({ from: origin, direction }, { channel: 'projectile' }).object);
  stage.world.shoot({ from: origin, direction, mass, speed: mass < 0.1 ? 400 : 150 });
}

function blast(stage: Stage, { origin, direction }: THREE.Ray, radius: number): THREE.Vector3 | undefined {
  const hit = stage.world.physics.castRay({ from: origin, direction }, { channel: 'projectile' });
  if (!hit.body) return undefined;
  const center = new THREE.Vector3()
    .copy(hit.normal)
    .multiplyScalar(0.1 * radius)
    .add(hit.point);
  for (const { object } of stage.world.physics.overlap({ kind: 'sphere', radius, pose: { position: center } }))
    stage.goLimp(object);
  stage.world.explode({ center, radius, speed: 9 });
  return center;
}

/** Cuts all that lies in the wedge between two rays from the eye. */
function slice({ world, cables }: Stage, from: THREE.Ray, to: THREE.Ray): void {
  const normal = from.direction.clone().cross(to.direction).normalize();
  const fan = Array.from({ length: 200 }, (_, i) => from.direction.clone().lerp(to.direction, i / 199));
  const struck = new Set(
    fan.map((direction) => world.physics.castRay({ from: from.origin, direction }, { channel: 'projectile' }).object),
  );
  const outline = [from.origin, from.at(reach, new THREE.Vector3()), to.at(reach, new THREE.Vector3())];
  for (const id of world.destructibles.list())
    if (struck.has(id)) world.destructibles.slice(id, { point: from.origin, normal, outline }, 1.5);

  const blade = new THREE.Triangle(...outline);
  for (const cable of cables) {
    for (let index = world.cables.strandCount(cable) - 1; index >= 0; --index) {
      const crossing = firstCrossing(world.cables.points({ cable, index }), blade);
      const fraction = crossing ? world.cables.fractionNear({ cable, index }, crossing) : 0;
      if (fraction > 0 && fraction < 1) world.cables.cut({ cable, index }, fraction);
    }
  }
}

function firstCrossing(points: Float32Array, blade: THREE.Triangle): THREE.Vector3 | undefined {
  const plane = blade.getPlane(new THREE.Plane());
  const segment = new THREE.Line3();
  for (let i = 3; i < points.length; i += 3) {
    segment.start.fromArray(points, i - 3);
    segment.end.fromArray(points, i);
    const crossing = plane.intersectLine(segment, new THREE.Vector3());
    if (crossing && blade.containsPoint(crossing)) return crossing;
  }
  return undefined;
}

export class Tools {
  readonly shot = new Slider('shot', (mass) => (mass < 1 ? `${Math.round(1000 * mass)} g` : `${mass.toFixed(1)} kg`));
  readonly blast = new Slider('blast', (radius) => `${radius.toFixed(1)} m`);
  onBlast?: (center: THREE.Vector3, radius: number) => void;
  private tool: Tool = 'shoot';
  private down?: PointerEvent;

  constructor(
    private readonly scenery: Scenery,
    private readonly currentStage: () => Stage | undefined,
  ) {
    const canvas = scenery.renderer.domElement;
    canvas.addEventListener(
      'pointerdown',
      (event) => (this.down = event.isPrimary && event.button === 0 ? event : undefined),
    );
    canvas.addEventListener('pointermove', (event) => this.drawKnife(event));
    canvas.addEventListener('pointerup', (event) => this.use(event));
    canvas.addEventListener('pointercancel', () => this.letGo());
    for (const button of element('tools', HTMLElement).querySelectorAll('button'))
      button.onclick = () => this.choose(button.value as Tool);
    this.choose('shoot');
  }

  choose(tool: Tool): void {
    this.tool = tool;
    this.scenery.controls.enableRotate = tool !== 'slice';
    element('hint', HTMLElement).textContent = hints[tool];
    press(element('tools', HTMLElement), tool);
  }

  private use(up: PointerEvent): void {
    const [stage, down] = [this.currentStage(), this.down];
    this.letGo();
    if (!stage || !down) return;
    const dragged = Math.hypot(up.x - down.x, up.y - down.y) > 8;
    if (this.tool === 'slice' && dragged) slice(stage, this.rayAt(down), this.rayAt(up));
    if (this.tool === 'shoot' && !dragged) shoot(stage, this.rayAt(up), this.shot.value);
    const center = this.tool === 'blast' && !dragged && blast(stage, this.rayAt(up), this.blast.value);
    if (center) this.onBlast?.(center, this.blast.value);
  }

  private letGo(): void {
    this.down = undefined;
    this.drawKnife();
  }

  private drawKnife(to?: PointerEvent): void {
    const from = this.tool === 'slice' ? this.down : undefined;
    const ends = from && to ? [from.x, from.y, to.x, to.y] : [0, 0, 0, 0];
    ['x1', 'y1', 'x2', 'y2'].forEach((name, i) =>
      element('knife', SVGElement).firstElementChild?.setAttribute(name, String(ends[i])),
    );
  }

  private rayAt({ x, y }: PointerEvent): THREE.Ray {
    const caster = new THREE.Raycaster();
    caster.setFromCamera(new THREE.Vector2((2 * x) / innerWidth - 1, 1 - (2 * y) / innerHeight), this.scenery.camera);
    return caster.ray;
  }
}
