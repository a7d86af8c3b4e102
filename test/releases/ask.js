import { setTimeout as sleep } from 'node:timers/promises';

/** What a server answers to a GET, once it has finished building it. `as` is a key of `players`. */
export async function ask(url, { path, as }, players) {
  const headers = as === undefined ? {} : { authorization: `Bearer ${players[as].token}` };
  for (;;) {
    const response = await fetch(url + path, { headers });
    const text = await response.text();
    const { status } = response;
    if (status !== 202) return { status, type: response.headers.get('content-type').split(';')[0], text };
    await sleep(200);
  }
}
