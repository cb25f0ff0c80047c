import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';

/** Serves a folder on a free loopback port. `url` ends in a slash. */
export async function serve(folder: string, headers: Record<string, string> = {}) {
  const files = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    response.setHeaders(new Map(Object.entries(headers)));
    // Browsers ask for an icon unprompted, and log an error if there is none.
    files(request, response, () => response.writeHead(request.url === '/favicon.ico' ? 204 : 404).end());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    async close() {
      server.closeAllConnections();
      await once(server.close(), 'close');
    },
  };
}
