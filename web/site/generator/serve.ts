import { readFileSync } from 'node:fs';
import type { Plugin } from 'vite';
import { copiedFiles, pages } from './pages.js';
import { finish } from './shell.js';

/** For `npm start`: renders each page when it is asked for, and reloads it when its prose changes. */
export function servePages(): Plugin {
  return {
    name: 'kriglet:serve-pages',
    configureServer(server) {
      server.watcher.on('change', (file) => /\.(md|html)$/.test(file) && server.ws.send({ type: 'full-reload' }));
      server.middlewares.use(async (request, response, next) => {
        const path = request.url!.split('?')[0].replace(/\/$/, '/index.html').slice(1);
        const [render, file] = [pages().get(path), copiedFiles().get(path)];
        try {
          if (render) {
            const html = finish(path, await render(), 'development');
            response.setHeader('Content-Type', 'text/html; charset=utf-8').end(html);
          } else if (file) response.end(readFileSync(file));
          else next();
        } catch (error) {
          next(error);
        }
      });
    },
  };
}
