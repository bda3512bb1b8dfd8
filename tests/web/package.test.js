// The tarball in a new project: the manual's examples under Node, and under Vite with no configuration.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { build, createServer, preview } from 'vite';
import { launch, visit } from './browser.js';

const browser = await launch();
after(() => browser.close());

const run = (script) => execFileSync(process.execPath, [script], { encoding: 'utf8', timeout: 60_000 });
const linesOf = (file) => readFileSync(file, 'utf8').trimEnd().split('\n').length;

writeFileSync('cut.html', '<link rel="icon" href="data:,"><script type="module" src="cut.js"></script>');
writeFileSync(
  'cut.js',
  `import { BoxGeometry, Mesh } from 'three';
   import { load } from 'sunder-wasm/three';
   const [sunder, mesh] = [await load(), new Mesh(new BoxGeometry())];
   console.log('cut', sunder.shatter(mesh, { pieces: 9 }).length, (await sunder.shatterAsync(mesh, { pieces: 7 })).length);`,
);

writeFileSync(
  'own-worker.html',
  `<link rel="icon" href="data:,"><script type="module">
  new Worker(new URL('./own-worker.js', import.meta.url), { type: 'module' }).onmessage = ({ data }) => console.log(data);
</script>`,
);
writeFileSync(
  'own-worker.js',
  `import { loadSimulation } from 'sunder-wasm';
   loadSimulation().then((simulation) => postMessage('gravity ' + simulation.createWorld().physics.gravity().y));`,
);

test('under Node, where an idle worker lets the program end', () => {
  assert.match(run('shatter.js'), /^5\d pieces/);
  assert.match(run('rapier.js'), /broke the pane/);
  assert.equal(run('cut.js'), 'cut 9 7\n');
  assert.ok(linesOf('shatter.js') <= 10 && linesOf('window.js') <= 30);
});

const logged = (page, logs, pattern) =>
  logs.some((text) => pattern.test(text)) || page.waitForEvent('console', (message) => pattern.test(message.text()));

async function tryPages(address, checkCut) {
  await visit(browser, `${address}cut.html`, {}, async (page, { logs, requests }) => {
    await logged(page, logs, /^cut 9 7/);
    await checkCut(requests);
  });
  await visit(browser, `${address}own-worker.html`, {}, (page, { logs }) => logged(page, logs, /^gravity -9.8/));
  await visit(browser, address, {}, async (page, { logs }) => {
    await page.waitForFunction(() => document.querySelector('canvas')?.onpointerdown);
    await page.mouse.click(240, 180);
    await logged(page, logs, /^\d+ shards of glass/);
  });
}

const quiet = { configFile: false, logLevel: 'error', server: { host: '127.0.0.1' }, preview: { host: '127.0.0.1' } };

test("under Vite's server", async (context) => {
  const server = await (await createServer(quiet)).listen();
  context.after(() => server.close());
  await tryPages(server.resolvedUrls.local[0], (requests) =>
    assert.ok(!requests.some((url) => /simulation/.test(url))),
  );
});

test('built by Vite, where a page that only cuts fetches under 300 kB', async (context) => {
  const three = { name: 'three', test: /node_modules\/three\// }; // Apart, so that it is not counted.
  await build({
    ...quiet,
    build: {
      rolldownOptions: {
        input: ['index.html', 'cut.html', 'own-worker.html'],
        output: { codeSplitting: { groups: [three] } },
      },
    },
  });
  const server = await preview(quiet);
  context.after(() => server.close());
  await tryPages(server.resolvedUrls.local[0], (requests) => {
    const files = requests.filter((url) => /assets\/(?!three)/.test(url)).map((url) => `dist${new URL(url).pathname}`);
    const size = files.reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0);
    context.diagnostic(`${size} bytes, gzipped`);
    assert.ok(size > 100_000 && size < 300_000);
  });
});
