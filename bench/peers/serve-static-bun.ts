import { serveStatic as serveFrom } from 'hono/serve-static'

/** Hono's middleware over `Bun.file`, which Bun sends without a copy through JavaScript. */
export function serveStatic({ root }: { root: string }) {
  return serveFrom({
    root,
    async getContent(path) {
      const file = Bun.file(path)
      return (await file.exists()) ? file : null
    },
  })
}
