import { zValidator } from '@hono/zod-validator'
import type { Context } from 'hono'
import { Hono } from 'hono'
import { HTTPException } from 'hono/http-exception'
import * as z from 'zod'
import { kv } from '#platform'

const name = z.string().min(1).max(200)
const slug = z.string().regex(/^[a-z0-9-]+$/)
const comment = z.object({
  author: name,
  text: z.string(),
  get replies() {
    return z.array(comment)
  },
})

const kinds = {
  users: z.object({ name, role: z.enum(['admin', 'member', 'guest']), age: z.int32().optional() }),
  teams: z.object({ name, members: z.array(slug) }),
  projects: z.object({ name, team: slug, archived: z.boolean() }),
  tasks: z.object({ name, state: z.enum(['open', 'done']), assignee: slug.nullable(), labels: z.array(slug) }),
  labels: z.object({ name, colour: z.string() }),
  articles: z.object({ name, sections: z.array(z.object({ heading: name, body: z.string() })) }),
  threads: z.object({ name, comments: z.array(comment) }),
  tracks: z.object({ name, points: z.array(z.object({ lat: z.number(), lon: z.number(), elevation: z.number() })) }),
  invoices: z.object({
    name,
    payment: z.discriminatedUnion('kind', [
      z.object({ kind: z.literal('card'), last4: z.string() }),
      z.object({ kind: z.literal('transfer'), days: z.int32() }),
    ]),
  }),
  hooks: z.object({ name, url: z.string(), headers: z.record(z.string(), z.string()) }),
}

async function save(c: Context, fields: object) {
  const record = { ...fields, id: c.req.path.slice(1) }
  await kv.put(record.id, record)
  return record
}

async function load(c: Context) {
  const record = await kv.get(c.req.path.slice(1))
  if (!record) throw new HTTPException(404, { message: 'Not Found' })
  return record
}

const app = new Hono()

// As is usual with Hono, replies are not validated. Pulse's are.
for (const [kind, fields] of Object.entries(kinds)) {
  app
    .put(`/${kind}/:id`, zValidator('json', fields), async (c) => c.json(await save(c, c.req.valid('json'))))
    .get(async (c) => c.json(await load(c)))
    .patch(zValidator('json', fields.partial()), async (c) =>
      c.json(await save(c, { ...(await load(c)), ...c.req.valid('json') })),
    )
}

export default app
