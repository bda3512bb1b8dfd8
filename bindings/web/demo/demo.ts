// The demo: which scene is open, and its frames.
import type { Sunder } from 'sunder-wasm/three';
import { Dust } from './dust.js';
import { element, hideProgress, press, showProblem, showProgress, Slider } from './page.js';
import { Scenery } from './scenery.js';
import { buildScene, fetchScene, gallery, type Settings } from './scenes.js';
import { Stage } from './stage.js';
import { Tools } from './tools.js';

/** The name of a scene, or a model. */
type Subject = string | File;

async function build(stage: Stage, subject: Subject, settings: Settings): Promise<void> {
  if (typeof subject === 'string' && subject !== 'vase') return buildScene(stage, await fetchScene(subject), settings);
  const file = subject === 'vase' ? new File([await (await fetch('vase.glb')).blob()], 'vase.glb') : subject;
  return (await import('./models.js')).buildModel(stage, file, settings);
}

export class Demo {
  stage?: Stage;
  readonly scenery = new Scenery(element('view', HTMLCanvasElement));
  private readonly tools = new Tools(this.scenery, () => this.stage);
  private readonly dust = new Dust();
  private readonly pieces = new Slider('pieces', (share) => `${Math.round(100 * share)}%`);
  private readonly speed = new Slider('speed', (share) => `${Math.round(100 * share)}%`);
  private readonly scenes = [...gallery, 'vase'];
  private subject: Subject = '';
  /** Counts requests, so that only the latest one opens. */
  private requests = 0;
  private readonly timer = { since: 0, frames: 0, work: 0, last: 0 };

  constructor(private readonly sunder: Sunder) {
    this.scenery.scene.add(this.dust.points);
    this.tools.onBlast = (center, radius) => this.dust.burst(center, radius);
    for (const name of this.scenes) {
      const onclick = (): void => void this.open(name);
      element('scenes', HTMLElement).append(
        Object.assign(document.createElement('button'), { value: name, textContent: name, onclick }),
      );
    }
    element('reset', HTMLButtonElement).onclick = this.pieces.input.onchange = () => void this.open(this.subject);
    element('show', HTMLButtonElement).onclick = () => void this.open(this.subject, true);
    window.onhashchange = () => void this.openFromAddress();
    this.acceptFiles();
    this.scenery.renderer.setAnimationLoop((now) => this.frame(now));
  }

  openFromAddress(): Promise<void> {
    return this.open(this.scenes.find((name) => location.hash === `#${name}`) ?? gallery[0]);
  }

  /** If it fails, the scene that was open stays. */
  async open(subject: Subject, show = false): Promise<void> {
    const request = ++this.requests;
    const name = typeof subject === 'string' ? subject : subject.name;
    let stage: Stage | undefined;
    try {
      await showProgress(0.85, `Preparing ${name}`);
      stage = new Stage(await this.sunder.createWorld());
      await build(stage, subject, { pieces: this.pieces.value, show });
      if (request === this.requests) stage = this.swapTo(stage, subject);
    } catch (error) {
      if (request === this.requests) showProblem(`Cannot open ${name}`, error);
    }
    stage?.dispose();
  }

  /** Gives the stage that was open. */
  private swapTo(stage: Stage, subject: Subject): Stage | undefined {
    if (subject !== this.subject) {
      const reach = stage.eye.distanceTo(stage.target);
      this.scenery.lookAt(stage.eye, stage.target);
      this.tools.choose(subject === 'slicing' ? 'slice' : subject === 'town' ? 'blast' : 'shoot');
      this.tools.shot.value = reach > 12 ? 5 : subject === 'glass' ? 0.008 : 0.03;
      this.tools.blast.value = reach / 8;
    }
    const name = typeof subject === 'string' ? subject : '';
    history.replaceState(null, '', name ? `#${name}` : location.pathname);
    press(element('scenes', HTMLElement), name);
    document.querySelector('nav [aria-pressed="true"]')?.scrollIntoView({ inline: 'center', block: 'nearest' });
    element('about', HTMLElement).textContent = stage.description;
    element('show', HTMLButtonElement).disabled = !stage.hasShow;
    this.scenery.scene.add(stage.root);
    this.dust.clear();
    hideProgress();
    const old = this.stage;
    [this.stage, this.subject] = [stage, subject];
    return old;
  }

  private acceptFiles(): void {
    const input = element('file', HTMLInputElement);
    const take = (files?: FileList | null): void => {
      if (files?.length) void this.open(files[0]);
    };
    input.onchange = () => {
      take(input.files);
      input.value = '';
    };
    window.ondragover =
      window.ondragleave =
      window.ondrop =
        (event: DragEvent) => {
          event.preventDefault();
          document.body.classList.toggle('dropping', event.type === 'dragover');
          if (event.type === 'drop') take(event.dataTransfer?.files);
        };
  }

  /** Moves the scene on by so many of its own seconds. */
  advance(seconds: number): void {
    for (const event of this.stage?.update(seconds) ?? []) this.dust.hear(event);
    this.dust.update(seconds, this.scenery.renderer.domElement.height);
  }

  private frame(now: number): void {
    const { timer, stage } = this;
    const start = performance.now();
    this.advance(Math.min((now - timer.last) / 1000, 1 / 15) * this.speed.value);
    Object.assign(timer, { last: now, frames: timer.frames + 1, work: timer.work + performance.now() - start });
    this.scenery.render();
    if (!stage || now - timer.since < 500) return;
    const row = (label: string, value: string): string => label.padEnd(7) + value.padStart(8);
    element('timer', HTMLOutputElement).value = [
      row('frame', `${((now - timer.since) / timer.frames).toFixed(1)} ms`),
      row('Sunder', `${(timer.work / timer.frames).toFixed(1)} ms`),
      row('debris', String(stage.world.debris.counts().total)),
    ].join('\n');
    Object.assign(timer, { since: now, frames: 0, work: 0 });
  }
}
