import { check, internal } from './case.js'

const etag = '"72399361da6a7754fec986dca5b7cbaf"'
const miss = { status: 404, text: '' }
const ten = 'GET /assets/file?key=ten.TXT'
const sending = (headers: Record<string, string>) => ({ request: { headers } })

function ranged(range: string, text: string, described?: string) {
  const status = described === undefined ? 200 : text === '' ? 416 : 206
  const headers = { 'content-range': described === undefined ? [] : `bytes ${described}/10` }
  return check(`the range ${range}`, ten, { status, text, headers }, sending({ range }))
}

export const assets = [
  check('a hit', ten, {
    text: 'abcdefghij',
    bodyClass: 'opaque',
    headers: { etag, 'content-type': 'text/plain; charset=utf-8', 'content-length': '10', 'accept-ranges': 'bytes' },
  }),
  check('HEAD keeps the length', 'HEAD /assets/file?key=ten.TXT', { text: '', headers: { 'content-length': '10' } }),
  check('the method HEAD drops the body', 'GET /assets/headless', { text: '', headers: { etag } }),
  check('another method', 'POST /assets/file?key=ten.TXT', { status: 405, headers: { allow: 'GET, HEAD' } }),
  check('no key', 'GET /assets/file', '<h1>Home</h1>'),
  check('a trailing slash', 'GET /assets/file?key=/docs/', '<h1>Docs</h1>'),
  check('a well-known file', 'GET /assets/file?key=/.well-known/security.txt', 'contact'),
  check('dots inside a name', 'GET /assets/file?key=a..b+100%25.css', 'dots'),
  check('an empty file', 'GET /assets/file?key=empty', {
    text: '',
    headers: { 'content-type': 'application/octet-stream' },
  }),
  ...[
    'docs',
    'docs/.secret',
    'docs/../ten.TXT',
    './ten.TXT',
    '//ten.TXT',
    'docs%5Cindex.html',
    'ten.TXT%00',
    'ten.TXT/',
    '.well-known/../ten.TXT',
    'a'.repeat(400),
  ].map((key) => check(`a miss for ${key.slice(0, 30)}`, `GET /assets/file?key=${key}`, miss)),
  ...[etag, `"x", W/${etag}`, '*'].map((tags) =>
    check(`not modified for ${tags}`, ten, { status: 304, headers: { etag } }, sending({ 'if-none-match': tags })),
  ),
  check('modified', ten, 'abcdefghij', sending({ 'if-none-match': '"7239"' })),
  ranged('bytes=0-0', 'a', '0-0'),
  ranged('Bytes=2-4', 'cde', '2-4'),
  ranged('bytes=8-', 'ij', '8-9'),
  ranged('bytes=8-99999999999999999999', 'ij', '8-9'),
  ranged('bytes=-3', 'hij', '7-9'),
  ranged('bytes=-30', 'abcdefghij', '0-9'),
  ranged('bytes=10-', '', '*'),
  ranged('bytes=-0', '', '*'),
  ...['bytes=4-2', 'bytes=-', 'bytes=0-1,3-4', 'bytes=a-', 'lines=0-1'].map((range) => ranged(range, 'abcdefghij')),
  check('If-Range holds', ten, { status: 206, text: 'ab' }, sending({ range: 'bytes=0-1', 'if-range': etag })),
  check('If-Range is stale', ten, 'abcdefghij', sending({ range: 'bytes=0-1', 'if-range': `W/${etag}` })),
  check('the end of an empty file', 'GET /assets/file?key=empty', '', sending({ range: 'bytes=-1' })),
  check("an option replaces the request's range", 'GET /assets/whole', 'abcdefghij', sending({ range: 'bytes=0-1' })),
  check('a string in KV', 'GET /assets/stored?key=/page.html', {
    text: '<p>é</p>',
    headers: { 'content-type': 'text/html; charset=utf-8' },
  }),
  check(
    'JSON in KV',
    'GET /assets/stored?key=data.json',
    { status: 206, text: '[1]}' },
    sending({ range: 'bytes=-4' }),
  ),
  check('a miss in KV', 'GET /assets/stored?key=other', miss),
  check('a key too long for KV', `GET /assets/stored?key=${'%23'.repeat(400)}`, miss),
  check('respond replaces the status and headers', 'GET /assets/amended', {
    status: 404,
    text: 'abcdefghij',
    headers: { 'content-type': 'text/x-own', 'cache-control': 'no-cache', 'x-one': '1' },
  }),
  check('respond keeps a 206', 'GET /assets/amended', { status: 206, text: 'j' }, sending({ range: 'bytes=-1' })),
  check('lookups in a group', 'GET /assets/together', {
    text: '<h1>Home</h1>',
    headers: { 'x-seen': 'true text/html; charset=utf-8 404 false 404' },
  }),
  check('a group settles before a bad lookup throws', 'GET /assets/settles', 'TypeError written'),
  check('a body is passed on once', 'GET /assets/twice', internal),
]
