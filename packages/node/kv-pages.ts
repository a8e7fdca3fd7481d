// The cursors of docs/kv.md, which all stores share.

import type { KvQuery } from '../runtime/host.ts'

export function compareBytes(a: string, b: string): number {
  return Buffer.compare(Buffer.from(a), Buffer.from(b))
}

/** The lowest key that the page may hold. */
export function pageStart({ prefix, cursor }: KvQuery): string {
  if (cursor === '') return prefix
  if (/[^\w-]/.test(cursor) || cursor.length % 4 === 1) throw new Error('the cursor is not one that list gave')
  const next = `${Buffer.from(cursor, 'base64url')}\0`
  return compareBytes(next, prefix) > 0 ? next : prefix
}

/** Makes a page of up to `limit + 1` keys, where the extra one shows that more follow. */
export function pageOf(keys: string[], limit: number): { keys: string[]; cursor: string } {
  if (keys.length <= limit) return { keys, cursor: '' }
  return { keys: keys.slice(0, limit), cursor: Buffer.from(keys[limit - 1]).toString('base64url') }
}
