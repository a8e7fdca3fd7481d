import type { Expectation, Harness, TestCase } from '@pulse-compute/pulse'
import { data } from './data.js'

/** The gzip of 'ab', 40 times. */
const encoded = [31, 139, 8, 0, 0, 0, 0, 0, 2, 3, 75, 76, 74, 164, 42, 4, 0, 96, 12, 1, 80, 80, 0, 0, 0]
const gzip = (bytes: number[]) => ({ headers: { 'content-encoding': 'gzip' }, body: new Uint8Array(bytes) })
/** Puts blocks that hold nothing before those of `encoded`. Each text is four such blocks, in base64. */
function padded(blocks: string, times: number) {
  const bytes = [...atob(blocks).repeat(times)].map((byte) => byte.charCodeAt(0))
  return gzip([...encoded.slice(0, 10), ...bytes, ...encoded.slice(10)])
}
const fetches = {
  'https://origin.test/fixed-codes': padded('AggggAA=', 500),
  'https://origin.test/own-codes': padded('BMCBAAAAAACQ/2sQAAcCAAAAAED+r0EAHAgAAAAAAPm/BgFwIAAAAAAA5P8a', 500),
  'https://origin.test/whole': gzip(encoded),
  'https://origin.test/cut': gzip(encoded.slice(0, -1)),
  'https://origin.test/quick': { text: 'quick' },
  'https://origin.test/slow': { text: 'slow', delayMs: 2000 },
}

function check(line: string, expect: Expectation, request: TestCase['request'] = {}): TestCase {
  const [method, path] = line.split(' ')
  const name = `${line} ${JSON.stringify(request)}`.slice(0, 100)
  return { name, ...data, fetches, request: { method, path, ...request }, expect }
}

const failed = (status: number, code: string) => ({ status, error: { code: `PULSE_${code}` } })
const range = (bytes: string) => ({ headers: { range: `bytes=${bytes}` } })
const many = Array.from({ length: 40 }, (_, at): [string, string] => [`x-a-long-header-name-${at}`, 'v'])
const repeats = Array.from({ length: 3 }, (): [string, string] => ['x-repeat', 'r'.repeat(400)])
const keys = ['', ' ', '#;?^|', '%41', '/.', '/../a', './', '\r\n', 'é🙂', '\uffff'].sort()

export default {
  cases: [
    check(
      `GET /sizes?pad=${'p'.repeat(2000)}`,
      { json: [2000, 41, 1244, 8000, 3000, 8000] },
      { headers: [...many, ...repeats] },
    ),
    check('POST /read', { json: 0 }),
    check('POST /read?most', { json: 100_000 }, { body: 'b'.repeat(100_000) }),
    check('POST /read?more', failed(413, 'BODY_TOO_LARGE'), { body: 'b'.repeat(100_001) }),
    check('GET /gzip/whole', { json: ['gzip', 'ab'.repeat(40)] }),
    check('GET /gzip/fixed-codes', { json: ['gzip', 'ab'.repeat(40)] }),
    check('GET /gzip/own-codes', failed(500, 'LIMIT_EXCEEDED')),
    check('GET /gzip/cut', failed(502, 'BODY_DECODE')),
    check('GET /race', failed(504, 'FETCH_TIMEOUT')),
    check('GET /slow', failed(504, 'CONTINUATION_EXPIRED')),
    check('GET /twice?origin=https://unbound.test', failed(502, 'FETCH_NETWORK')),
    check('POST /generations', { json: ['stored,conflict,conflict,conflict,conflict,conflict,stored,conflict', 3] }),
    check('POST /keys', { json: keys }, { body: keys }),
    ...['embedded', 'uploaded'].flatMap((store) => [
      check(`GET /${store}?key=digits.txt`, { text: '0123456789\n', headers: { 'content-length': '11' } }),
      check(`HEAD /${store}?key=digits.txt`, { text: '', headers: { 'content-length': '11' } }),
      check(`GET /${store}?key=digits.txt`, { status: 206, text: '234' }, range('2-4')),
      check(`GET /${store}?key=digits.txt`, { status: 206, text: '9\n' }, range('-2')),
      check(`GET /${store}?key=digits.txt`, { status: 416 }, range('11-')),
      check(`GET /${store}?key=a/`, { text: '<p>a</p>\n' }),
      check(`GET /${store}?key=empty.txt`, { text: '' }),
      ...['0', 'a', 'z'].map((key) => check(`GET /${store}?key=${key}`, { status: 404 })),
    ]),
    check('GET /pages?key=note.txt', { text: 'née 🙂' }),
    check('GET /pages?key=list.json', { status: 206, text: '1,2' }, range('1-3')),
    check('GET /pages?key=none', { status: 404 }),
    check(`GET /pages?key=${'^'.repeat(400)}`, { status: 404 }),
    check('GET /hold', { text: 'open', headers: { 'grip-channel': 'room' } }, { headers: { 'grip-sig': 'any' } }),
    ...['steps', 'memory', 'depth'].map((how) => check(`GET /runaway/${how}`, failed(500, 'LIMIT_EXCEEDED'))),
  ],
} satisfies Harness
