import { spawnSync } from 'node:child_process';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from '@jest/globals';
import { emptyFolder, removeFolders } from '../embedded/folders.js';
import { findProgram } from '../find-program.js';
import { NGINX } from './proxy.js';

const ANALYZE = findProgram(['systemd-analyze']);
const example = (name: string) => readFile(new URL(`../../examples/debian/${name}`, import.meta.url), 'utf8');

((ANALYZE && NGINX) || process.env.NERTZ_TEST_ALL ? describe : describe.skip)('examples/debian', () => {
  afterAll(removeFolders);

  it('has units in which systemd finds nothing wrong', async () => {
    const folder = await emptyFolder();
    const units = ['nertz.service', 'nertz-backup.service', 'nertz-backup.timer'];
    // This machine's Node may be outside systemd's search path.
    for (const unit of units)
      await writeFile(
        join(folder, unit),
        (await example(unit)).replaceAll('=node ', `=${process.execPath} `),
      );
    const paths = units.map((unit) => join(folder, unit));
    const { status, stderr } = spawnSync(ANALYZE, ['verify', ...paths], { encoding: 'utf8' });
    // It also remarks on the machine's own units, and only warns of a misspelt key.
    expect([status, stderr.split('\n').filter((line) => line.includes('nertz'))]).toEqual([0, []]);
  });

  it('has a site that nginx accepts', async () => {
    const folder = await emptyFolder();
    // The check opens the log and the ports, which only root may do as they are.
    const site = (await example('nginx-site.conf'))
      .replace('/var/log/nginx', folder)
      .replace('listen 80;', `listen unix:${folder}/4;`)
      .replace('listen [::]:80;', `listen unix:${folder}/6;`);
    const scratch = ['client_body', 'proxy', 'fastcgi', 'scgi', 'uwsgi'].map(
      (name) => `${name}_temp_path ${folder}/${name};`,
    );
    const path = join(folder, 'nginx.conf');
    await writeFile(
      path,
      `pid ${folder}/pid; events {} http { access_log off; ${scratch.join('')}\n${site}}`,
    );
    const { status, stderr } = spawnSync(NGINX, ['-tq', '-e', 'stderr', '-c', path], { encoding: 'utf8' });
    expect([status, stderr]).toEqual([0, '']);
  });
});
