// Chromium, drawing in software.
import assert from 'node:assert/strict';
import { chromium } from 'playwright-core';

export function launch() {
  const args = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'];
  return chromium.launch({ executablePath: process.env.CHROMIUM, args });
}

/** Runs `use` on a new page. It fails at any error or warning in the console, and at a request to another host. */
export async function visit(browser, address, options, use) {
  const page = await browser.newPage({ viewport: { width: 480, height: 360 }, ...options });
  page.setDefaultTimeout(120_000);
  const [faults, logs, requests] = [[], [], []];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => {
    const isFault =
      ['error', 'warning'].includes(message.type()) &&
      !/GL Driver Message|KHR_parallel_shader_compile/.test(message.text());
    (isFault ? faults : logs).push(message.text());
  });
  page.on('request', (request) => requests.push(request.url()));
  try {
    await page.goto(address);
    await use(page, { logs, requests });
  } finally {
    await page.close();
    assert.deepEqual(faults, []);
  }
  assert.deepEqual(
    requests.filter((url) => !url.startsWith('data:') && new URL(url).origin !== new URL(address).origin),
    [],
  );
}
