import type { Expectation } from '@pulse-compute/pulse'
import { body, check, internal, refused } from './case.js'

const proxied = { 'grip-sig': 'present' }
const viaProxy = { request: { headers: proxied } }
const eventsType = 'application/websocket-events'
const events = (batch: string) => body(batch, { ...proxied, 'content-type': eventsType })
const subscribed = 'OPEN\r\nTEXT 24\r\nc:{"type":"subscribe","channel":"a"}\r\n'

function published(name: string, message: object, reply: object, expected: Expectation | string) {
  const fetches = { 'POST http://origin.test/publish/': reply }
  return check(name, 'POST /grip/publish', expected, { ...body(JSON.stringify(message)), fetches })
}

export const grip = [
  check(
    'events are a WebSocket',
    'POST /grip/kind',
    'true',
    body('', { 'content-type': `${eventsType.toUpperCase()} ;a` }),
  ),
  check('another type is none', 'POST /grip/kind', 'false', body('', { 'content-type': `${eventsType}x` })),
  check('a GET is none', 'GET /grip/kind', 'false'),
  check(
    'a stream on several channels',
    'GET /grip/stream?channel=b=c',
    { text: 'hello', headers: { 'grip-hold': 'stream', 'grip-channel': 'a, b=c', 'grip-timeout': [] } },
    viaProxy,
  ),
  check(
    "a long poll over the platform's Response",
    'GET /grip/poll',
    {
      status: 202,
      text: 'nothing né',
      headers: { 'content-type': 'text/plain;charset=UTF-8', 'x-poll': '1', 'grip-timeout': '6' },
    },
    viaProxy,
  ),
  check(
    'a hold over a fetched response',
    'GET /grip/fetched',
    { text: 'earlier', headers: { 'grip-hold': 'stream' } },
    { ...viaProxy, fetches: { 'http://origin.test/past': { text: 'earlier' } } },
  ),
  ...['', 'a,b', 'a;b', 'a%22', '+a', 'a%C2%A0', 'a%0Ab', 'a%7F'].map((channel) =>
    check(`the channel '${channel}' is refused at the call`, `GET /grip/checked?channel=${channel}`, 'TypeError'),
  ),
  check(
    'OPEN, after the app has read the body',
    'POST /grip/socket',
    {
      text: 'OPEN\r\nTEXT 25\r\nc:{"type":"subscribe","channel":"é"}\r\nTEXT 26\r\nc:{"type":"subscribe","channel":"b\\\\"}\r\nTEXT 4\r\nm:hi\r\n',
      headers: {
        'content-type': eventsType,
        'sec-websocket-extensions': 'grip',
        'set-meta-user': 'ann',
        'x-staged': '1',
      },
    },
    events('OPEN\r\n'),
  ),
  check('OPEN and CLOSE at once', 'POST /grip/plain', `${subscribed}CLOSE\r\n`, events('OPEN\r\nCLOSE\r\n')),
  check('CLOSE is echoed', 'POST /grip/plain', 'CLOSE 2\r\n\x0fA\r\n', events('PING\r\nCLOSE 2\r\n\x0fA\r\n')),
  check('a message is no event', 'POST /grip/plain', '', events('TEXT F\r\n\r\nOPEN\r\nCLOSE\r\n\r\n')),
  check('a length counts bytes', 'POST /grip/plain', 'CLOSE\r\n', events('TEXT 2\r\né\r\nCLOSE\r\n')),
  check('a keep-alive', 'POST /grip/plain', { text: '', headers: { 'content-type': eventsType } }, events('')),
  ...['OPEN', 'TEXT 9\r\nab\r\n', 'TEXT -1\r\n\r\n', 'TEXT \r\n\r\n'].map((batch) =>
    check(`the malformed batch ${JSON.stringify(batch)}`, 'POST /grip/plain', { status: 400 }, events(batch)),
  ),
  check('a batch past the bound', 'POST /grip/plain', { status: 413 }, events('PING\r\n'.repeat(2000))),
  check('a request that is no batch', 'GET /grip/plain', '', viaProxy),
  check('a refused connection', 'POST /grip/refused', { status: 403, text: 'no' }, events('OPEN\r\n')),
  published('a broadcast', {}, { text: 'Published\n' }, '{"accepted":true,"status":200}'),
  published('its own id', { id: 7 }, { text: '{' }, '{"accepted":true,"status":200,"messageId":"7"}'),
  published("the reply's id", { id: 7 }, { json: { id: 'r' } }, '{"accepted":true,"status":200,"messageId":"r"}'),
  published('a refusal is data', {}, { status: 401 }, '{"accepted":false,"status":401}'),
  published('too long a reply', {}, { text: 'a'.repeat(9000) }, refused(502, 'BODY_TOO_LARGE', 'Bad Gateway')),
  published('a proxy that is down', {}, { kind: 'network-error' }, refused(502, 'FETCH_NETWORK', 'Bad Gateway')),
  published('a line break in an event', { event: 'a\ndata: b' }, {}, internal),
  published('a bad channel', { channel: 'a,b' }, {}, internal),
]
