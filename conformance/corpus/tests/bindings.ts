import { body, check, internal, refused } from './case.js'

const keys = [
  '.',
  '..',
  'a/../b',
  './a',
  'a./b',
  'a/.',
  ' ',
  '\n',
  '#;?^|%25',
  '\uffff',
  '😀',
  '.well-known/acme-challenge/x',
  '%'.repeat(300),
]
const badKeys = ['', 'é'.repeat(151), 7]
const write = (options: object, expected: string) =>
  check(`writing ${JSON.stringify(options)}`, 'POST /bindings/write', expected, body(options))
const digests = (name: string, key: string, text: string, json: string[]) =>
  check(name, 'POST /bindings/digests', { json }, body([key, text]))

export const bindings = [
  check('config, and an optional secret', 'GET /bindings/config', '{"set":"nörd"}'),
  check('a missing secret', 'GET /bindings/missing', {
    ...refused(500, 'SECRET_MISSING', 'Internal Server Error'),
    error: 'BindingError',
  }),
  check('secrets leave no trace', 'GET /bindings/logs', { ...internal, error: { message: '^rejected <redacted>$' } }),
  check('keys of any text', 'POST /bindings/keys', { json: keys.map(() => true) }, body(keys)),
  check('keys that are none', 'POST /bindings/keys', { json: badKeys.map(() => 'TypeError') }, body(badKeys)),
  check('pages', 'GET /bindings/pages', { json: [['page:a', 'page:b'], { keys: ['page:c'] }] }),
  check('insert if absent', 'GET /bindings/insert', {
    json: [true, { status: 'stored' }, { status: 'conflict' }, 'é'],
  }),
  write({ value: null }, 'true'),
  write({}, 'TypeError'),
  write({ value: 1, ttlSeconds: 0 }, 'TypeError'),
  write({ value: 1, ttlSeconds: 1.5 }, 'TypeError'),
  digests('digests of nothing', '', '', [
    'e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855',
    'thNnmggU2ex3L5XXeMNfxf8Wl8STcVZTxscSFEKSxa0=',
    '47DEQpj8HBSa-_TImW-5JCeuQeRkm5NMpJWZG3hSuFU',
  ]),
  digests('digests whose padding takes a block', 'k'.repeat(65), 'é'.repeat(28), [
    'a2e7c1f809d17958e21b7cd370a1d7d030e07f3af72588be133d4f73fadee71d',
    'tIi+NNJHnOCuECleGN9D6itQyWByYRKTydFO59Bjwv8=',
    'oufB-AnReVjiG3zTcKHX0DDgfzr3JYi-Ez1Pc_re5x0',
  ]),
  digests('digests of a lone surrogate', 'k'.repeat(64), '\ud800', [
    '83d544ccc223c057d2bf80d3f2a32982c32c3c0db8e2674820da5064783fb097',
    '3vBeek2MRlcOYZRplY7ih2wi1/2tEDPgjs2Z9eGxqVQ=',
    'g9VEzMIjwFfSv4DT8qMpgsMsPA244mdIINpQZHg_sJc',
  ]),
  check(
    'base64url',
    'POST /bindings/base64',
    { json: ['', 'é', 'é', '???', ...Array(5).fill('TypeError')] },
    body(['', 'w6k', 'w6k=', 'Pz8_', 'Pz8/', 'w6k==', 'w', 'w6 k', '_w']),
  ),
]
