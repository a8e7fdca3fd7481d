import type { Harness } from '@pulse-compute/pulse'

const html = { 'content-type': 'text/html; charset=utf-8' }

export default {
  cases: [
    { name: 'answers the API', request: { path: '/api/hours' }, expect: { json: { opens: '08:00', closes: '17:30' } } },
    {
      name: 'serves index.html for the root',
      request: { path: '/' },
      expect: { bodyClass: 'opaque', headers: { ...html, 'cache-control': 'public, max-age=300' } },
    },
    {
      name: 'serves part of a file whose name has a space',
      request: { path: '/price%20list.csv', headers: { range: 'bytes=0-9' } },
      expect: { status: 206, text: 'item,price', headers: { 'content-range': 'bytes 0-9/29' } },
    },
    {
      name: 'does not send what the client has',
      request: { path: '/site.css', headers: { 'if-none-match': '*' } },
      expect: { status: 304 },
    },
    {
      name: 'shows its own page for a miss',
      request: { path: '/cakes', headers: { range: 'bytes=0-9' } },
      expect: { status: 404, headers: html },
    },
    { name: 'serves nothing outside the folder', request: { path: '/..%2Ftsconfig.json' }, expect: { status: 404 } },
  ],
} satisfies Harness
