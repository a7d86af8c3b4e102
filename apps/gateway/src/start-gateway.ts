import type { Server } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { createApp } from './create-app.js';
import type { GatewayDependencies } from './dependencies/dependencies.module.js';
import { localUrl, networkUrl } from './http/addresses.js';
import { acceptBasePath, basePathOf } from './http/base-path.js';
import { Tables } from './tables/tables.js';

export interface Gateway {
  /** Where this machine reaches it. */
  readonly url: string;
  /** Where other machines do. */
  readonly networkUrl: string;
  stop(): Promise<void>;
}

export interface GatewayStart extends GatewayDependencies {
  /** Frees the gateway's port, and gives the paused connections that were accepted on it meanwhile. */
  readonly earlyCallers: () => Socket[];
}

export async function startGateway({ earlyCallers, ...dependencies }: GatewayStart): Promise<Gateway> {
  const { http, cluster } = dependencies;
  const app = await createApp(dependencies);
  const tables = app.get(Tables);
  const stop = async (): Promise<void> => {
    await tables.stop();
    await app.close();
  };
  try {
    await app.init();
    acceptBasePath(app.getHttpServer(), basePathOf(http.publicUrl));
    const waiting = earlyCallers();
    const server: Server = await app.listen(http.port, http.host);
    const { port } = server.address() as AddressInfo;
    const gateway = { url: localUrl(http.host, port), networkUrl: networkUrl(http.host, port), stop };
    await tables.start(cluster.advertiseUrl ?? gateway.networkUrl);
    for (const socket of waiting) {
      server.emit('connection', socket);
      socket.resume();
    }
    return gateway;
  } catch (error) {
    await stop();
    throw error;
  }
}
