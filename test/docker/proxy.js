import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmod, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { findProgram } from '../find-program.js';
import { freePort } from '../free-port.js';

export const NGINX = findProgram(['nginx'], ['/usr/sbin']);
export const hasNginx = NGINX || process.env.NERTZ_TEST_ALL;

/** docker/nginx.conf as it is, but for its port and its scratch folder, before the given gateways. */
export async function startProxy(urls) {
  const [folder, port] = [await mkdtemp(join(tmpdir(), 'nertz-proxy-')), await freePort()];
  await chmod(folder, 0o755);
  const config = await readFile(new URL('../../docker/nginx.conf', import.meta.url), 'utf8');
  const path = join(folder, 'nginx.conf');
  await writeFile(
    path,
    config.replaceAll('/tmp/', `${folder}/`).replace('listen 8080', `listen 127.0.0.1:${port}`),
  );
  await writeFile(
    join(folder, 'gateways.conf'),
    urls.map((url) => `server ${new URL(url).host} fail_timeout=2s;\n`),
  );
  const child = spawn(NGINX, ['-e', 'stderr', '-c', path, '-g', 'daemon off;'], { stdio: 'inherit' });
  const url = `http://127.0.0.1:${port}`;
  while ((await fetch(`${url}/metrics`).catch(() => null)) === null) {
    if (child.exitCode !== null) throw new Error('nginx did not start');
    await sleep(20);
  }
  async function stop() {
    if (child.kill()) await once(child, 'exit');
    await rm(folder, { recursive: true });
  }
  return { url, pid: child.pid, stop };
}
