import { expect, test } from 'vitest'
import app from './app.js'

test.each([
  ['is up', '/', {}, { ok: true }],
  ['greets by name', '/hello/Ada', {}, { message: 'Hello, Ada!' }],
  ['takes the greeting from config', '/hello/Ada', { GREETING: 'Hej' }, { message: 'Hej, Ada!' }],
])('%s', async (_, path, env, json) => {
  const response = await app.request(path, {}, env)
  expect(response.status).toBe(200)
  expect(await response.json()).toEqual(json)
})
