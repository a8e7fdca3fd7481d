import type { Harness } from '@pulse-compute/pulse'

const loan = { method: 'POST', path: '/shelves/fiction/books/2/loans', headers: { cookie: 'member=ada' } }

export default {
  cases: [
    {
      name: 'redirects the root',
      request: { path: '/' },
      expect: { status: 302, headers: { location: '/shelves/fiction/books/1' } },
    },
    {
      name: 'matches a wildcard',
      request: { path: '/files/maps/north.png' },
      expect: { text: 'You asked for /files/maps/north.png' },
    },
    {
      name: 'reads the parameters of the mount and the route',
      request: { path: '/shelves/fiction/books/2' },
      expect: { json: { shelf: 'fiction', title: 'Salt and Iron', reader: 'guest' } },
    },
    {
      name: 'falls through to a 404 that keeps the staged header',
      request: { path: '/shelves/fiction/books/9', headers: { 'x-request-id': 'r-1' } },
      expect: { status: 404, headers: { 'x-request-id': 'r-1' } },
    },
    { name: 'stops a guest in middleware', request: { ...loan, headers: {} }, expect: { status: 401 } },
    {
      name: 'lends to a member',
      request: { ...loan, body: { days: 7 } },
      expect: { status: 201, json: { book: '2', member: 'ada', days: 7 } },
    },
    {
      name: 'answers next(error) in the error lane',
      request: { path: '/shelves/fiction/books/two' },
      expect: { status: 400, json: { problem: 'A book id is a whole number' } },
    },
    {
      name: 'answers a throw in the error lane',
      request: { ...loan, body: { days: 90 } },
      expect: { status: 400, json: { problem: 'A loan lasts 1 to 28 days' } },
    },
    {
      name: 'leaves other errors to Pulse',
      request: { ...loan, body: '{"days":' },
      expect: { status: 400, error: { code: 'PULSE_BODY_DECODE' } },
    },
  ],
} satisfies Harness
