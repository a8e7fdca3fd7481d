// The harness of `go test ./conformance`. It adds the cases that `pulse test` cannot run: they need the test's origin
// echo.test, which answers with the request that it got.

import { body, check } from './case.js'
import { from, send, withOptions } from './fetches.js'
import selfContained from './harness.js'

const echo = (sent: object) => ({ json: { method: 'GET', url: 'http://echo.test/', headers: [], body: '', ...sent } })

const echoed = [
  check('a body that was passed on cannot be read', 'POST /requests/pass-then-read', 'TypeError', body('x')),
  ...[
    ['HTTP://Echo.Test:80', 'http://echo.test/'],
    ['http://echo.test:08080?a#b', 'http://echo.test:8080/?a'],
    [' http://echo.test/a\tb\n ', 'http://echo.test/ab'],
    ["http://echo.test/é \ud800{}%2f?é '", 'http://echo.test/%C3%A9%20%EF%BF%BD%7B%7D%2f?%C3%A9%20%27'],
    ['http://echo.test\\a\\..b/.c?/../', 'http://echo.test/a/..b/.c?/../'],
  ].map(([given, url]) => send(`the URL ${JSON.stringify(given)}`, given, undefined, echo({ url }))),
  ...[
    ['', 'undefined', 'undefined'],
    ['value=list', 'list', '1,2'],
  ].map(([query, first, second]) =>
    check(
      `literal options with "${query}"`,
      `GET /fetches/literal?${query}`,
      echo({ method: 'DELETE', headers: [`x-a: ${first}`, `x-a: ${second}`] }),
    ),
  ),
  withOptions({ method: 'delete' }, echo({ method: 'DELETE' })),
  withOptions({ method: 'POST' }, echo({ method: 'POST' })),
  withOptions(
    { method: 'PUT', body: 'é' },
    echo({ method: 'PUT', headers: ['content-type: text/plain;charset=UTF-8'], body: 'é' }),
  ),
  withOptions(
    { method: 'PATCH', json: null },
    echo({ method: 'PATCH', headers: ['content-type: application/json; charset=utf-8'], body: 'null' }),
  ),
  withOptions(
    { method: 'POST', json: { y: 2, x: 1, z: 3 }, schema: 'Point', headers: { 'Content-Type': 'a/b' } },
    echo({ method: 'POST', headers: ['content-type: a/b'], body: '{"x":1,"y":2}' }),
  ),
  withOptions(
    {
      headers: [
        ['B', '1'],
        ['host', 'other.test'],
        ['content-length', '9'],
        ['te', 'x'],
        ['b', ' 2 '],
      ],
    },
    echo({ headers: ['b: 1', 'b: 2'] }),
  ),
  from("one origin's body goes to another", 'GET /relay', { chunks: ['a', 'b'] }, echo({ method: 'PUT', body: 'ab' })),
  check('a proxy passes on a GET', 'GET /fetches/proxy', echo({})),
  check('a proxy passes on a PUT', 'PUT /fetches/proxy', echo({ method: 'PUT', body: 'x' }), body('x')),
  check('a GET cannot take the body of a PUT', 'PUT /fetches/proxy?method=GET', { status: 400 }, body('x')),
  check('an asset as the body of a fetch', 'GET /assets/upload', 'abcdefghij'),
]

export default [...selfContained, ...echoed.map((one) => ({ ...one, name: `echo: ${one.name}` }))]
