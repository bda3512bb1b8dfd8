// Small, so that the progress bar is there while the rest arrives.
import { showProblem, showProgress } from './page.js';

try {
  await showProgress(0.05, 'Loading three.js');
  const [{ Demo }, { load }] = await Promise.all([import('./demo.js'), import('sunder-wasm/three')]);
  await showProgress(0.25, 'Loading the cutter');
  const sunder = await load();
  await showProgress(0.4, 'Loading the physics');
  (await sunder.createWorld()).dispose();
  const demo = new Demo(sunder);
  Object.assign(window, { demo }); // For the console: `demo.stage.world.explode(...)`.
  await demo.openFromAddress();
} catch (error) {
  showProblem('The demo cannot start. It needs WebGL 2 and WebAssembly with SIMD', error);
}
