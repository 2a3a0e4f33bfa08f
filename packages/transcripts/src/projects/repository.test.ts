import { expect, it } from 'vitest';
import { normaliseRemote } from './repository.js';

it.each([
  [
    'github.com/acme/api',
    [
      'https://ann:p%40ss@GitHub.com/Acme/api.git/',
      'git@github.com:acme/api.git',
      'ssh://git@ssh.github.com:443/acme/api',
      'https://github.com/acme/api?token=x',
    ],
  ],
  [
    'dev.azure.com/acme/web/api',
    ['https://acme@dev.azure.com/acme/web/_git/api', 'git@ssh.dev.azure.com:v3/acme/web/api'],
  ],
  [
    'git.example.com/web/api',
    ['https://git.example.com/scm/web/api.git', 'ssh://git@git.example.com:7999/web/api.git'],
  ],
  [undefined, ['/srv/git/api.git', '../api', 'C:\\git\\api', 'C:/git/api', 'file:///srv/git/api']],
])('%s is the normal form of each of its addresses', (normal, urls) => {
  expect(urls.map(normaliseRemote)).toEqual(urls.map(() => normal));
});
