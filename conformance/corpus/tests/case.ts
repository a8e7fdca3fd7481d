import type { Expectation, TestCase } from '@pulse-compute/pulse'
import { data } from './data.js'

type Extra = Omit<TestCase, 'name' | 'expect'>

/** A case from a line such as `POST /path`. A string is the expected text. */
export function check(name: string, line: string, expected: Expectation | string, extra: Extra = {}): TestCase {
  const [method, path] = line.split(' ')
  const expect = typeof expected === 'string' ? { text: expected } : expected
  return { name, ...data, ...extra, request: { method, path, ...extra.request }, expect }
}

export function body(content: unknown, headers?: Record<string, string>): Extra {
  return { request: { body: content, ...(headers && { headers }) } }
}

export function refused(status: number, code: string, message: string): Expectation {
  return { status, text: JSON.stringify({ error: { code: `PULSE_${code}`, message } }) }
}

export const notFound = { status: 404, text: 'Not Found' }
export const internal = { status: 500, text: 'Internal Server Error' }
