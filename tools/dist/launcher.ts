import { spawn } from 'node:child_process'
import { constants } from 'node:os'

const OUTSIDE_TOOL_FAILED = 5

function fail(message: string): never {
  console.error(`pulse: ${message}`)
  process.exit(OUTSIDE_TOOL_FAILED)
}

function findBinary(): string {
  const { name } = require('./package.json') as { name: string }
  const platformPackage = `${name}-${process.platform}-${process.arch}`
  try {
    return require.resolve(`${platformPackage}/${process.platform === 'win32' ? 'pulse.exe' : 'pulse'}`)
  } catch {
    return fail(`${platformPackage}, which holds the binary for this machine, is not installed beside ${name}.`)
  }
}

const child = spawn(findBinary(), process.argv.slice(2), { stdio: 'inherit' })
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
  process.on(signal, () => child.kill(signal))
}
child.on('error', (error) => fail(error.message))
child.on('exit', (code, signal) => process.exit(signal ? 128 + constants.signals[signal] : code))
