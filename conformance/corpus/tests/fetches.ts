import type { Expectation, FetchFixture } from '@pulse-compute/pulse'
import { body, check, internal, refused } from './case.js'

export const send = (name: string, url: string, options: object | undefined, expected: Expectation) =>
  check(name, 'POST /fetches/send', expected, body({ url, options }))
export const withOptions = (options: object, expected: Expectation) =>
  send(`the options ${JSON.stringify(options)}`, 'http://echo.test/', options, expected)
export const from = (name: string, line: string, fixture: FetchFixture, expected: Expectation | string) =>
  check(name, line.replace(' ', ' /fetches'), expected, { fetches: { 'http://origin.test/page': fixture } })

const invalid = (message: string) => refused(400, 'FETCH_URL_INVALID', message)
const badGateway = (code: string) => refused(502, code, 'Bad Gateway')
const gzip = { 'content-encoding': 'gzip' }
const gzippedHi = new Uint8Array([31, 139, 8, 0, 0, 0, 0, 0, 0, 3, 203, 200, 4, 0, 172, 42, 147, 216, 2, 0, 0, 0])

export const fetches = [
  ...[
    '/relative',
    'ftp://echo.test/',
    'http://user@echo.test/',
    'http://echo.test:65536/',
    'https://echo.test/',
    'http://echo.test.other.test/',
    'http://echo.test/a/../b',
    'http://echo.test/a/%2E',
    'http://echo.test/a\\.\t.\\b',
  ].map((url) => send(`the URL ${JSON.stringify(url)}`, url, undefined, invalid('the fetch URL is invalid'))),
  check('a literal header with a line break', 'GET /fetches/literal?value=a%0Ab', invalid('a header is invalid')),
  withOptions({ headers: { a: 'x\r\nb: y' } }, invalid('a header is invalid')),
  withOptions({ method: 'POST', json: {}, schema: 'Point' }, refused(500, 'SCHEMA_ENCODE', 'Internal Server Error')),
  ...[
    { method: 'TRACE' },
    { method: null },
    { body: '' },
    { method: 'PUT', body: '', json: 1 },
    { timeoutMs: 0 },
    { timeoutMs: '5' },
  ].map((options) => withOptions(options, invalid('the fetch options are invalid'))),
  from(
    'a response as data',
    'GET /inspect',
    {
      status: 404,
      text: 'gone',
      headers: [
        ['x-b', '1'],
        ['set-cookie', 'b=1'],
        ['X-A', '2'],
        ['x-a', '3'],
        ['set-cookie', 'a=2'],
      ],
    },
    {
      json: [
        404,
        false,
        [
          ['set-cookie', 'b=1'],
          ['set-cookie', 'a=2'],
          ['x-a', '2, 3'],
          ['x-b', '1'],
        ],
        '2, 3',
        'gone',
        'gone',
      ],
    },
  ),
  from('chunks that split a character', 'GET /text', { chunks: [new Uint8Array([0xc3]), new Uint8Array([0xa9])] }, 'é'),
  from('no content', 'GET /text', { status: 204 }, ''),
  from('gzip', 'GET /text', { headers: gzip, body: gzippedHi }, 'hi'),
  from('broken gzip', 'GET /text', { headers: gzip, body: 'not gzip at all' }, badGateway('BODY_DECODE')),
  from('not UTF-8', 'GET /text', { body: new Uint8Array([0xff]) }, badGateway('REQUEST_BODY_INVALID_UTF8')),
  from('too large', 'GET /text', { chunks: ['x'.repeat(8000), 'x'.repeat(200)] }, badGateway('BODY_TOO_LARGE')),
  from('not JSON', 'GET /json', { text: '{' }, badGateway('BODY_DECODE')),
  from('not the schema', 'GET /schema', { json: { x: 1 } }, badGateway('SCHEMA_DECODE')),
  from('not the content type', 'GET /schema', { text: '{"x":1,"y":2}' }, badGateway('SCHEMA_CONTENT_TYPE')),
  from('unreachable', 'GET /json', { kind: 'network-error' }, badGateway('FETCH_NETWORK')),
  from('too slow', 'GET /json', { json: 1, delayMs: 5000 }, refused(504, 'FETCH_TIMEOUT', 'Gateway Timeout')),
  from(
    'passed through',
    'GET /pass',
    { status: 302, text: 'moved', headers: { location: '/x', 'keep-alive': 'a' } },
    { status: 302, text: 'moved', bodyClass: 'opaque', headers: { location: '/x', 'content-length': '5' } },
  ),
  from('passed through in chunks', 'GET /pass', { chunks: ['a', 'b'] }, { text: 'ab', bodyClass: 'opaque' }),
  from(
    'gzip passes through encoded',
    'GET /pass',
    { headers: gzip, body: gzippedHi },
    { headers: { ...gzip, 'content-length': '22' } },
  ),
  from(
    'passed through to HEAD',
    'HEAD /pass?method=HEAD',
    { text: 'page', headers: { 'content-length': '4' } },
    { text: '', headers: { 'content-length': '4' } },
  ),
  from('HEAD passed through to GET', 'GET /pass?method=HEAD', { text: 'page' }, ''),
  from('a body under a new head', 'GET /rewrap', { text: 'page' }, { status: 203, text: 'page', bodyClass: 'opaque' }),
  from('a response that was read cannot be returned', 'GET /read-then-pass', { text: 'page' }, internal),
  from(
    'all of a group settle, and the first failure wins',
    'GET /parallel',
    { text: '{', delayMs: 20 },
    { json: ['BodyDecodeError PULSE_BODY_DECODE the body is not valid JSON', 1] },
  ),
]
