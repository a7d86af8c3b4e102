import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createApp } from './create-app.js';
import type { GatewayDependencies } from './dependencies/dependencies.module.js';
import { localUrl, networkUrl } from './http/addresses.js';
import { Tables } from './tables/tables.js';

export interface Gateway {
  /** Where this machine reaches it. */
  readonly url: string;
  /** Where other machines do. */
  readonly networkUrl: string;
  stop(): Promise<void>;
}

export async function startGateway(dependencies: GatewayDependencies): Promise<Gateway> {
  const { http, cluster } = dependencies;
  const app = await createApp(dependencies);
  const tables = app.get(Tables);
  const stop = async (): Promise<void> => {
    await tables.stop();
    await app.close();
  };
  try {
    const server: Server = await app.listen(http.port, http.host);
    const { port } = server.address() as AddressInfo;
    const gateway = { url: localUrl(http.host, port), networkUrl: networkUrl(http.host, port), stop };
    await tables.start(cluster.advertiseUrl ?? gateway.networkUrl);
    return gateway;
  } catch (error) {
    await stop();
    throw error;
  }
}
