import { body, check, internal, refused } from './case.js'

const json = { 'content-type': 'application/json' }

/** Decoding and encoding agree: both give `result`, which is JSON or the message of a failure. */
function both(id: string, text: string, result = text) {
  const fails = /expected /.test(result)
  const name = `${id} ${text.slice(0, 60)}`
  return [
    check(
      `decode ${name}`,
      `POST /schemas/decode/${id}`,
      fails ? refused(400, 'SCHEMA_DECODE', result) : result,
      body(text, json),
    ),
    check(
      `encode ${name}`,
      `POST /schemas/encode/${id}`,
      fails ? { status: 422, text: `SchemaEncodeError PULSE_SCHEMA_ENCODE ${result}` } : result,
      body(text, json),
    ),
  ]
}

const point = '{"x":1,"y":2}'
const typed = (type: string) => body(point, { 'content-type': type })
const wrongType = refused(415, 'SCHEMA_CONTENT_TYPE', 'the content type must be JSON')
const anyValue = 'a string, a number, a boolean, null, an array or an object'

export const schemas = [
  ...both('Point', '{"z":0,"y":1e21,"x":"","x":-0}', '{"x":0,"y":1e+21}'),
  ...both('Point', '{"y":"","x":null}', 'x: expected a number'),
  ...both('Point', '{"x":1e999,"y":1}', 'x: expected a number'),
  ...both('Point', '[]', 'expected an object'),
  ...both('Bounded', '{}'),
  ...both('Bounded', '{"int":-2147483648,"uint":4294967295,"code":"abc","list":[true],"pair":["a"],"level":null}'),
  ...both('Bounded', '{"int":2147483648}', 'int: expected an integer from -2147483648 to 2147483647'),
  ...both('Bounded', '{"uint":0.5}', 'uint: expected an integer from 0 to 4294967295'),
  ...both('Bounded', '{"code":"aB"}', 'code: expected a string of 2 to 3 characters matching ^[a-z]+$'),
  ...both('Bounded', '{"list":[1,2,3]}', 'list: expected an array of at most 2 items'),
  ...both('Bounded', '{"pair":["a","b"]}', 'pair[1]: expected a number'),
  ...both('Bounded', '{"level":"mid"}', 'level: expected "low", "high", 3 or null'),
  ...both('Shapes', '[{"side":1,"radius":2,"kind":"box"}]', '[{"kind":"box","side":1}]'),
  ...both('Shapes', '[{"kind":"oval"}]', '[0].kind: expected "circle", "square" or "box"'),
  ...both('Shapes', '[{"kind":"circle","side":1}]', '[0].radius: expected a number'),
  ...both('Nest', `${'{"next":'.repeat(100)}{"right":1}${',"right":1}'.repeat(100)}`),
  ...both('Nest', `${'{"next":'.repeat(100)}{}${',"right":1}'.repeat(100)}`, 'expected an object of a declared form'),
  ...both('Awkward', '{}'),
  ...both('Awkward', '{"constructor":"\\n\\ud800","__proto__":1,"a\\"b":"😀"}'),
  ...both('Open', '{"b":[{}],"__proto__":{},"id":1}', '{"id":1,"b":[{}],"__proto__":{}}'),
  ...both('Scalars', '{"b":[],"1":{}}', '1: expected a string, a number, a boolean or null'),
  ...both('Any', `${'['.repeat(256)}${']'.repeat(256)}`),
  ...both('Text', '"\\u2028\\u007f"', '"\u2028\u007f"'),
  check(
    'malformed wins over a failed check',
    'POST /schemas/decode/Point',
    refused(400, 'SCHEMA_JSON_MALFORMED', 'the body is not valid JSON'),
    body('{"x":"",'),
  ),
  check('no content type', 'POST /schemas/decode/Point', point, body(point)),
  check('a JSON suffix', 'POST /schemas/decode/Point', point, typed('Application/Problem+JSON ; q=1')),
  check('a longer type', 'POST /schemas/decode/Point', wrongType, typed('application/jsonp')),
  check('a suffix in a parameter', 'POST /schemas/decode/Point', wrongType, typed('text/plain; a=+json')),
  check(
    'decoding counts bytes',
    'POST /schemas/decode/Text',
    refused(413, 'BODY_TOO_LARGE', 'the body is too large'),
    body(`"${'é'.repeat(2048)}"`),
  ),
  check('encoding counts bytes', 'POST /schemas/encode/Text', { status: 422 }, body(`"${'é'.repeat(2048)}"`)),
  check('an unknown id', 'POST /schemas/decode/constructor', { ...internal, error: 'TypeError' }, body(point)),
  check('a response case', 'POST /schemas/case', { status: 201, text: point }, body('{"y":2,"x":1,"z":3}')),
  check(
    'a decoded value is frozen and kept',
    'POST /schemas/frozen',
    '["TypeError",true,true]',
    body('[{"kind":"circle","radius":1}]'),
  ),
  check('values that are not JSON', 'GET /schemas/unusual', {
    json: [
      '{}',
      `[0]: expected ${anyValue}`,
      'expected an object',
      `expected ${anyValue}`,
      'the value nests too deeply',
    ],
  }),
]
