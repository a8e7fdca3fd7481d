import { body, check, internal, refused } from './case.js'

const url = (name: string, sent: string, path: string, query = '') =>
  check(name, `GET /requests/url${sent}`, {
    json: [`/requests/url${path}`, `http://localhost/requests/url${path}${query}`],
  })
const headers = (...pairs: [string, string][]) => ({ request: { headers: pairs } })
const nested = (depth: number) => `${'['.repeat(depth)}${']'.repeat(depth)}`
const malformed = refused(400, 'BODY_DECODE', 'the body is not valid JSON')
const notUtf8 = refused(400, 'REQUEST_BODY_INVALID_UTF8', 'the body is not valid UTF-8')

export const requests = [
  url('escapes stay', '/a%2fb%C3%A9/?q=%zz', '/a%2fb%C3%A9/', '?q=%zz'),
  url('a final dot segment', '/a/b/..', '/a/'),
  url('an empty query', '/?', '/', '?'),
  url('characters that a URL escapes', "/{a}|[b]'?'{c}|", "/%7Ba%7D|[b]'", '?%27{c}|'),
  url('a backslash', '/a\\b?c\\d', '/a/b', '?c\\d'),
  check(
    'the host in normal form',
    'GET /requests/url',
    { json: ['/requests/url', 'http://example.test/requests/url'] },
    headers(['host', 'Example.TEST:80']),
  ),
  check(
    'a host with a port',
    'GET /requests/url',
    { json: ['/requests/url', 'http://[::1]:81/requests/url'] },
    headers(['host', '[::1]:81']),
  ),
  check('a replacer that reads ctx', 'GET /requests/replace-by-state', { json: ['a', 'b', 'c'] }),
  check('no query', 'GET /requests/query', { json: [null, [], []] }),
  check('query values', 'GET /requests/query?a=1+%2B&a&&a==&%C3%A9+b=%C3&b=a', {
    json: ['1 +', ['1 +', '', '='], ['\ufffd']],
  }),
  check('a second question mark', 'GET /requests/query??a=1&a=%', { json: ['%', ['%'], []] }),
  check(
    'repeated headers',
    'GET /requests/headers',
    {
      json: [
        [
          ['cookie', 'a=1; b=2'],
          ['x-a', ''],
          ['x-b', '2, 1'],
        ],
        '2, 1',
        null,
      ],
    },
    headers(['X-B', '2'], ['cookie', 'a=1'], ['x-a', ''], ['x-b', '1'], ['cookie', 'b=2']),
  ),
  check(
    'the first cookie',
    'GET /requests/cookie',
    { json: ['"x=%20"', '0'] },
    headers(['cookie', '=0;a; ba=1;  a = "x=%20" ;a=3']),
  ),
  check(
    'a cookie in a second header',
    'GET /requests/cookie',
    { json: ['', null] },
    headers(['cookie', 'b=1'], ['cookie', 'a=']),
  ),
  check('headers are listed once', 'GET /requests/same', 'true'),
  check('no body', 'GET /requests/text', { json: ['', ''] }),
  check('only the first BOM goes', 'POST /requests/text', { json: ['\ufeffé', '\ufeffé'] }, body('\ufeff\ufeffé')),
  check('an encoded surrogate', 'POST /requests/text', notUtf8, body(new Uint8Array([0xed, 0xa0, 0x80]))),
  check('an overlong form', 'POST /requests/text', notUtf8, body(new Uint8Array([0xc0, 0x80]))),
  check('a body at the limit', 'POST /requests/length', '8192', body(`"${'x'.repeat(8190)}"`)),
  check(
    'a body past the limit',
    'POST /requests/text',
    refused(413, 'BODY_TOO_LARGE', 'the body is too large'),
    body('x'.repeat(8193)),
  ),
  check('JSON is read once', 'POST /requests/json', '[{"1":0,"b":2},true]', body('\ufeff{"b":1,"1":-0,"b":2}')),
  check('JSON 256 deep', 'POST /requests/length', '512', body(nested(256))),
  check('JSON 257 deep is not written', 'POST /requests/json', internal, body(nested(256))),
  check('JSON 257 deep', 'POST /requests/length', malformed, body(nested(257))),
  check('depth under a replaced key', 'POST /requests/length', malformed, body(`{"a":${nested(256)},"a":1}`)),
  check(
    'depth behind closing brackets in strings',
    'POST /requests/length',
    malformed,
    body(`${'["]\\"]",'.repeat(257)}0${']'.repeat(257)}`),
  ),
  check('brackets in strings have no depth', 'POST /requests/length', '604', body(`["${'['.repeat(600)}"]`)),
  check('many shallow arrays', 'POST /requests/length', '1501', body(`[${Array(300).fill('[[]]')}]`)),
  check(
    'a body streams back past the limit',
    'POST /requests/mirror',
    { text: 'x'.repeat(9000), bodyClass: 'opaque' },
    body('x'.repeat(9000)),
  ),
  check('a body that was read cannot be passed on', 'POST /requests/read-then-pass', internal, body('é')),
]
