// Reads a bundled module and its input, and prints what its default export returns.
import { readFileSync } from 'node:fs'
import { compileFunction } from 'node:vm'

const request: { module: string; input: unknown } = JSON.parse(readFileSync(0, 'utf8'))
const loaded = { exports: {} as { default: (input: unknown) => unknown } }
compileFunction(request.module, ['module', 'require'])(loaded, require)
Promise.resolve(loaded.exports.default(request.input)).then((output) => {
  process.stdout.write(JSON.stringify(output))
})
