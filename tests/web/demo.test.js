// The demo, as a visitor meets it. With SUNDER_SCREENSHOTS naming a folder, it leaves a picture of each scene there.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { launch, visit } from './browser.js';
import { root } from './support.js';

const server = spawn(process.execPath, [`${root}/bindings/web/build.js`, 'serve'], {
  stdio: ['pipe', 'pipe', 'ignore'],
});
const [address] = /http:[^,]+/.exec(await once(server.stdout, 'data'));
const browser = await launch();
after(() => Promise.all([browser.close(), server.kill()]));

const desktop = { viewport: { width: 1100, height: 680 } };
const phone = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };

/** A frame takes a second in software, so the test moves time on, and draws when it has to. */
function visitDemo(options, use) {
  return visit(browser, address, options, async (page) => {
    await page.waitForFunction(() => window.demo?.scenery.renderer.setAnimationLoop(null) ?? window.demo?.stage);
    await use(page);
  });
}

function play(page, seconds) {
  return page.evaluate((frames) => {
    for (let frame = 0; frame < frames; ++frame) window.demo.advance(1 / 60);
    window.demo.scenery.camera.updateMatrixWorld();
    return window.demo.stage.world.debris.counts().total;
  }, 60 * seconds);
}

async function press(page, name) {
  await page.getByRole('button', { name, exact: true }).click();
  await page.locator('#loading').waitFor({ state: 'hidden' });
}

/** Where a point of the scene is on the screen. */
function pixelOf(page, point) {
  return page.evaluate((place) => {
    const { camera } = window.demo.scenery;
    camera.updateMatrixWorld();
    const { x, y } = camera.position.clone().fromArray(place).project(camera);
    return [((x + 1) * innerWidth) / 2, ((1 - y) * innerHeight) / 2];
  }, point);
}

async function drop(page, name, bytes) {
  await page.evaluate(
    ([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    },
    [name, [...bytes]],
  );
  await page.locator('#loading').waitFor({ state: 'hidden' });
}

async function draw(page, name) {
  await page.evaluate(() => window.demo.scenery.render());
  if (process.env.SUNDER_SCREENSHOTS) await page.screenshot({ path: `${process.env.SUNDER_SCREENSHOTS}/${name}.png` });
}

const cracksOf = (page, name) =>
  page.evaluate((name) => window.demo.stage.world.panes.cracks(window.demo.stage.ids.get(name)).length, name);

test('a click breaks a pane, a drag slices a log, and a blast breaks a house', () =>
  visitDemo(desktop, async (page) => {
    assert.equal(await cracksOf(page, 'web'), 0);
    await page.mouse.click(...(await pixelOf(page, [-1.9, 1.4, 0])));
    assert.ok((await play(page, 0.2)) > 10 && (await cracksOf(page, 'web')) > 10);
    assert.equal(await cracksOf(page, 'laminated'), 0);

    await press(page, 'slicing');
    await page.mouse.move(...(await pixelOf(page, [-0.6, 1.3, 0])));
    await page.mouse.down();
    await page.mouse.move(...(await pixelOf(page, [0.6, 0.9, 0])));
    await page.mouse.up();
    assert.equal(await play(page, 0.1), 2);

    await press(page, 'house');
    await press(page, 'Blast');
    await page.mouse.click(...(await pixelOf(page, [2.6, 1, 2.5])));
    assert.ok((await play(page, 0.1)) > 10);
  }));

test('a dropped model breaks at a tap, and a bad file leaves it in place', () =>
  visitDemo(phone, async (page) => {
    const vase = readFileSync(`${root}/examples/models/vase.glb`);
    await drop(page, '<b>mine</b>.glb', vase);
    assert.match(await page.locator('#about').textContent(), /^<b>mine<\/b>\.glb/);

    const asset = { version: '2.0' };
    const apart = {
      asset,
      scenes: [{ nodes: [0] }],
      nodes: [{ mesh: 0 }],
      meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
      accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3', min: [0, 0, 0], max: [1, 1, 1] }],
      bufferViews: [{ buffer: 0, byteLength: 36 }],
      buffers: [{ uri: 'apart.bin', byteLength: 36 }],
    };
    const files = [
      ['notes.glb', Buffer.from('Not a model'), /notes.glb: it is not a glTF file/],
      ['short.glb', vase.subarray(0, 5000), /its end is missing/],
      ['torn.gltf', Buffer.from('{"asset":'.padEnd(20)), /cannot read it/],
      ['empty.gltf', Buffer.from(JSON.stringify({ asset, scenes: [{}] })), /no triangles/],
      ['apart.gltf', Buffer.from(JSON.stringify(apart)), /needs the file "apart.bin"/],
    ];
    for (const [name, bytes, message] of files) {
      await drop(page, name, bytes);
      assert.match(await page.getByRole('alert').textContent(), message);
    }
    await page.getByRole('alert').tap();
    assert.equal(await play(page, 0.5), 0);
    await page.touchscreen.tap(...(await pixelOf(page, [0, 0.7, 0])));
    assert.ok((await play(page, 0.3)) > 0);
    await draw(page, 'dropped');
  }));

const moments = {
  glass: 1.65,
  shattering: 1.7,
  slicing: 2.1,
  house: 1.05,
  bridge: 3.9,
  town: 1.5,
  cables: 2,
  ragdoll: 2.3,
  tongue: 3.5,
  vase: 0.1,
};

for (const [size, options] of Object.entries(process.env.SUNDER_SCREENSHOTS ? { desktop, phone } : { phone })) {
  test(`each scene plays its script to the end, and the controls fit a ${size}`, () =>
    visitDemo(options, async (page) => {
      for (const [name, seconds] of Object.entries(moments)) {
        await press(page, name);
        if (await page.locator('#show').isEnabled()) await press(page, 'Show me');
        await play(page, seconds);
        await draw(page, `${size}-${name}`);
        while (await page.evaluate(() => window.demo.stage.script.length)) await play(page, 0.5);
        assert.ok(await page.locator('#problem').isHidden());
      }
      for (const control of await page.locator('footer button, input').all()) {
        const { x, y, width, height } = await control.boundingBox();
        assert.ok(x >= 0 && y >= 0 && x + width <= options.viewport.width && y + height <= options.viewport.height);
      }
    }));
}
