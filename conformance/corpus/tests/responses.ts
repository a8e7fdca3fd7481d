import type { Expectation } from '@pulse-compute/pulse'
import { body, check, internal, notFound, refused } from './case.js'

const made = (name: string, kind: string, recipe: object, expected: Expectation | string) =>
  check(name, `POST /responses/${kind}`, expected, {
    ...body(recipe),
    fetches: { 'http://origin.test/page': { text: 'page', headers: { 'x-a': 'origin', 'set-cookie': 'o=1' } } },
  })
const unencodable = refused(500, 'RESPONSE_ENCODE', 'Internal Server Error')
const staged = [
  ['x-a', 'staged'],
  ['set-cookie', 's=1'],
]
const kept = { 'x-a': 'staged', 'set-cookie': 's=1' }

export const responses = [
  made('text', 'text', {}, { text: 'body', headers: { 'content-type': 'text/plain; charset=utf-8' } }),
  made('a lone surrogate', 'text', { body: 'a\ud800😀' }, 'a\ufffd😀'),
  made(
    'its own type',
    'text',
    { options: { headers: { 'Content-Type': 'text/html' } } },
    { headers: { 'content-type': 'text/html' } },
  ),
  made('no type and no body', 'plain', {}, ''),
  made('a body with no type', 'plain', { body: 'x', options: { status: 599 } }, { status: 599, text: 'x' }),
  ...[204, 205, 304].map((status) =>
    made(`${status} has no body`, 'text', { options: { status } }, { status, text: '' }),
  ),
  ...[199, 600, 200.5, '200', null].map((status) =>
    made(`the status ${status}`, 'text', { options: { status } }, unencodable),
  ),
  ...['text', 'json', 'bare'].map((kind) =>
    made(`a status for options in ${kind}`, kind, { options: 401 }, unencodable),
  ),
  made('a body for options', 'bare', { options: 'body' }, unencodable),
  made('a fetched response for options', 'reworded', {}, { text: 'other', headers: { 'x-a': 'origin' } }),
  made('headers in a Map', 'map', {}, { headers: { a: '1' } }),
  made(
    'values are trimmed and made text',
    'text',
    { options: { headers: { a: ' \tx y ', b: 7, c: '' } } },
    { headers: { a: 'x y', b: '7', c: '' } },
  ),
  made('Latin-1 in a header beside UTF-8 in the body', 'text', { body: 'é', options: { headers: { a: 'é' } } }, 'é'),
  made(
    'repeated pairs',
    'text',
    {
      options: {
        headers: [
          ['a', '1'],
          ['A', '2'],
        ],
      },
    },
    { headers: { a: ['1', '2'] } },
  ),
  made(
    "framing is not the app's",
    'text',
    { options: { headers: { 'content-length': '1', 'transfer-encoding': 'gzip', host: 'a' } } },
    { text: 'body', headers: { 'content-length': '4' } },
  ),
  ...[{ 'a b': '1' }, { '': '1' }, { a: 'x\n' }, { a: '\u0000' }, { a: '€' }, [['a']], ['ab'], 'a'].map((headers) =>
    made(`the headers ${JSON.stringify(headers)}`, 'text', { options: { headers } }, unencodable),
  ),
  made(
    'staging replaces',
    'text',
    {
      staged: [
        ['a', '1', true],
        ['A', '2'],
        ['a', '3', true],
      ],
    },
    { headers: { a: ['2', '3'] } },
  ),
  made(
    'own headers win unless appended',
    'text',
    {
      staged: [
        ['a', 's'],
        ['b', 's', true],
        ['vary', 's'],
        ['content-type', 's'],
      ],
      options: { headers: { a: 'o', b: 'o', vary: 'o' } },
    },
    { headers: { a: 'o', b: ['o', 's'], vary: ['o', 's'], 'content-type': 'text/plain; charset=utf-8' } },
  ),
  made('staged on a 404', 'absent', { staged }, { ...notFound, headers: kept }),
  made('staged on a throw', 'throw', { staged }, { ...internal, headers: kept }),
  made('staged before a bad one', 'text', { staged: [...staged, ['b', '\r']] }, { ...unencodable, headers: kept }),
  made(
    'staged on a pass-through',
    'pass',
    { staged },
    { text: 'page', headers: { 'x-a': 'origin', 'set-cookie': ['o=1', 's=1'] } },
  ),
  made(
    'a redirect',
    'redirect',
    { body: '/é 😀%20', status: 308 },
    { status: 308, text: '', headers: { location: '/%C3%A9 %F0%9F%98%80%20' } },
  ),
  made('a redirect with a line break', 'redirect', { body: '/a\r\nb: c' }, unencodable),
  made(
    'undefined as JSON',
    'undefined',
    {},
    { text: 'null', headers: { 'content-type': 'application/json; charset=utf-8' } },
  ),
  made('values that JSON changes', 'values', {}, '{"date":"1970-01-01T00:00:00.000Z","list":[null,null,0],"map":{}}'),
]
