import './shell/theme.css';
import './shell/controls.css';
import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { Router } from 'wouter';
import { App } from './app.js';
import { IdentityWatch } from './players/identity-watch.js';
import { BASE_PATH, moveUnderBasePath } from './shell/base-path.js';
import { restoreIdentity } from './shell/identity.js';
import { markMissingCode } from './shell/missing-code.js';
import { takeCodeFromLink } from './shell/sign-up-code.js';

/** The first page waits this long to learn from the cookie who is here, and then starts with a visitor. */
const RESTORE_MS = 2000;

const queries = new QueryClient({
  defaultOptions: {
    queries: {
      // An answer goes with the page that asked, so none outlives a change of player or the end of a hand.
      gcTime: 0,
      // Requests count against the player's rate limits.
      retry: false,
      refetchOnWindowFocus: false,
      // A device that is offline still reaches a server of its own. This also stops refetching on reconnection.
      networkMode: 'always',
    },
  },
});

addEventListener('vite:preloadError', markMissingCode);
addEventListener('hashchange', takeCodeFromLink);
moveUnderBasePath();
takeCodeFromLink();
const root = document.getElementById('root');
if (root === null) throw new Error('The page has no root element');
const site = (
  <StrictMode>
    <QueryClientProvider client={queries}>
      <Router base={BASE_PATH}>
        <App />
        <IdentityWatch />
      </Router>
    </QueryClientProvider>
  </StrictMode>
);
void Promise.race([
  restoreIdentity().catch(() => {}),
  new Promise((resolve) => setTimeout(resolve, RESTORE_MS)),
]).then(() => createRoot(root).render(site));
