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

const read = (path) => readFile(new URL(`../../${path}`, import.meta.url), 'utf8');

/** Runs a configuration that listens on 8080 and writes to /tmp, on a free port and in a folder of its own. */
async function startNginx(config, gateways = []) {
  const [folder, port] = [await mkdtemp(join(tmpdir(), 'nertz-proxy-')), await freePort()];
  await chmod(folder, 0o755);
  const path = join(folder, 'nginx.conf');
  await writeFile(
    path,
    config.replaceAll('/tmp/', `${folder}/`).replace('listen 8080', `listen 127.0.0.1:${port}`),
  );
  await writeFile(
    join(folder, 'gateways.conf'),
    gateways.map((url) => `server ${new URL(url).host} fail_timeout=2s;\n`),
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

/** docker/nginx.conf as it is, before the given gateways. */
export const startProxy = async (urls) => startNginx(await read('docker/nginx.conf'), urls);

/** A site with these lines in its server block, which answers all else with 404. */
export async function startSite(lines) {
  const [map] = /^map .*?}/ms.exec(await read('examples/debian/nginx-site.conf'));
  const scratch = ['client_body', 'proxy', 'fastcgi', 'scgi', 'uwsgi'].map(
    (name) => `${name}_temp_path /tmp/${name};`,
  );
  return startNginx(`pid /tmp/pid; events {} http {
    access_log off; ${scratch.join('')} ${map}
    server { listen 8080; location / { return 404; } ${lines} }
  }`);
}
