import type { Harness } from '@pulse-compute/pulse'

// A case's own settings hold in every mode, so one fixture serves them all.
const grip = { publishEndpoint: 'https://proxy.example.test/publish/' }
const publish = `POST ${grip.publishEndpoint}`
const say = (body: string) => ({ method: 'POST', path: '/rooms/lobby/messages', body })

export default {
  cases: [
    { name: 'serves the page', expect: { headers: { 'content-type': 'text/html; charset=utf-8' } } },
    {
      name: 'holds a stream of events',
      request: { path: '/rooms/a,b/events' },
      expect: { headers: { 'grip-hold': 'stream', 'grip-channel': 'room:a%2Cb', 'content-type': 'text/event-stream' } },
    },
    {
      name: 'holds a long poll',
      request: { path: '/rooms/lobby/next' },
      expect: { json: null, headers: { 'grip-hold': 'response', 'grip-timeout': '5' } },
    },
    {
      name: 'subscribes a WebSocket',
      request: {
        method: 'POST',
        path: '/rooms/lobby/events',
        headers: { 'content-type': 'application/websocket-events' },
        body: 'OPEN\r\n',
      },
      expect: { text: 'OPEN\r\nTEXT 2d\r\nc:{"type":"subscribe","channel":"room:lobby"}\r\n' },
    },
    {
      name: 'broadcasts a message',
      request: say('Hello'),
      grip,
      fetches: { [publish]: { text: 'Published' } },
      expect: { status: 204 },
    },
    {
      name: 'reports a proxy that refuses',
      request: say('Hello'),
      grip,
      fetches: { [publish]: { status: 401 } },
      expect: { status: 502 },
    },
    { name: 'refuses an empty message', request: say(' '), expect: { status: 400 } },
  ],
} satisfies Harness
