// Gives Node's answers for a batch of programs.
import { compileFunction } from 'node:vm'

interface Batch {
  handle: string
  describe: string
  word: string
  programs: { code: string; inputs: string[] }[]
}

function load(code: string, dependency?: unknown): any {
  const module = { exports: {} }
  compileFunction(`'use strict';${code}`, ['module', 'require'])(module, () => dependency)
  return module.exports
}

export default async function answer(batch: Batch): Promise<string[][]> {
  // A module holds no source text.
  Function.prototype.toString = () => 'function () { [native code] }'
  const { handle } = load(batch.handle, load(batch.describe))
  const answers: string[][] = []
  for (const { code, inputs } of batch.programs) {
    const texts: string[] = []
    for (const input of inputs) {
      const ctx = { req: { text: async () => input }, config: { get: async () => batch.word }, text: (body: string) => body }
      // Loading anew gives each request its own lastIndex.
      try {
        texts.push(await handle(load(code).default)(ctx))
      } catch (error) {
        texts.push(`Node failed: ${error}`)
      }
    }
    answers.push(texts)
  }
  return answers
}
