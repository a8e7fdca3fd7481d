import { body, check, internal, refused } from './case.js'

const slow = { continuationTtlMs: 300, fetches: { 'http://origin.test/page': { text: 'late', delayMs: 5000 } } }

export const failures = [
  check('a class keeps its name', 'GET /failures/class', {
    ...internal,
    error: { name: 'Refusal', message: '^Refusal$' },
  }),
  check("a code alone does not make an error Pulse's", 'GET /failures/forged', internal),
  check('null is an error', 'GET /failures/null', internal),
  check('undefined is none', 'GET /failures/no-error', 'went on'),
  check('a result that is no response', 'GET /failures/nothing', { ...internal, error: 'TypeError' }),
  check(
    'a rethrown error keeps its status',
    'POST /failures/rethrown',
    {
      ...refused(400, 'BODY_DECODE', 'the body is not valid JSON'),
      headers: { 'x-caught': 'BodyDecodeError PULSE_BODY_DECODE the body is not valid JSON code true' },
      error: { name: 'BodyDecodeError', code: 'PULSE_BODY_DECODE' },
    },
    body('{'),
  ),
  check('a mounted error handler', 'GET /failures/inner/here', { status: 409, text: 'inner' }),
  check('an error leaves its mount', 'GET /failures/inner/there', 'outer there'),
  check('a mounted error handler stays in its subtree', 'GET /failures/outer/here', 'outer here'),
  check('an error handler throws', 'GET /failures/outer/replace', 'outer replaced'),
  check('an error handler recovers', 'GET /failures/outer/recover', 'went on'),
  check(
    'expiry can be caught',
    'GET /failures/slow',
    'ContinuationExpiredError PULSE_CONTINUATION_EXPIRED the request took too long',
    slow,
  ),
  check(
    'no effect follows expiry',
    'GET /failures/slow?then=retry',
    refused(504, 'CONTINUATION_EXPIRED', 'Gateway Timeout'),
    slow,
  ),
]
