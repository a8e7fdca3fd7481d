import type { Harness } from '@pulse-compute/pulse'
import { world } from './world.js'

const note = { method: 'PUT', path: '/stock/bolt/note', body: 'Running low' }

export default {
  cases: [
    {
      name: 'serves the page',
      request: { path: '/' },
      ...world,
      expect: { headers: { 'content-type': 'text/html; charset=utf-8' } },
    },
    {
      name: 'joins config, KV and the origin',
      request: { path: '/stock/bolt' },
      ...world,
      expect: { json: { site: 'north', item: 'bolt', count: 120, note: 'Reorder in May' } },
    },
    {
      name: 'announces a note',
      request: { ...note, headers: { authorization: 'Bearer let-me-edit' } },
      ...world,
      expect: { json: { announced: true } },
    },
    { name: 'refuses a long name', request: { path: `/stock/${'x'.repeat(301)}` }, ...world, expect: { status: 400 } },
    { name: 'takes no note without the token', request: note, ...world, expect: { status: 401 } },
    {
      name: 'holds a listener',
      request: { path: '/notes/live' },
      ...world,
      expect: { headers: { 'grip-hold': 'stream', 'grip-channel': 'notes' } },
    },
  ],
} satisfies Harness
