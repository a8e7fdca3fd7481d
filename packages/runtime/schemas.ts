import { describeFailure, run, tooDeep } from './checks.ts'
import { pulseError, tooLargeError } from './errors.ts'
import { parseJson } from './json.ts'
import type { Codec, Setup } from './settings.ts'
import { exceedsBytes } from './utf8.ts'

/** Finds a schema. Only an id that is computed at run time can be unknown. */
export function codecOf({ schemas }: Setup, id: unknown): Codec {
  const codec = schemas.codecs.get(id as string)
  if (!codec) throw new TypeError('the schema id is unknown')
  return codec
}

/** Like `codecOf`, for a place that may name no schema unless the project is strict. */
export function optionalCodec(setup: Setup, id: unknown): Codec | undefined {
  if (id !== undefined) return codecOf(setup, id)
  if (setup.settings.strict) throw new TypeError('a schema id is required')
  return undefined
}

/** `ctx.decodeJson`. */
export function decodeBounded({ settings }: Setup, codec: Codec, text: string): unknown {
  if (exceedsBytes(text, settings.schemaBytes)) throw tooLargeError()
  return decode(codec, text)
}

export function decode(codec: Codec, text: string): unknown {
  const value = run(codec.decode, parseJson(text, 'SCHEMA_JSON_MALFORMED'))
  if (value === undefined) throw pulseError('SCHEMA_DECODE', describeFailure())
  return value
}

export function encode({ settings }: Setup, codec: Codec, value: unknown): string {
  let text: string | undefined
  try {
    text = run(codec.encode, value)
  } catch (error) {
    throw error === tooDeep ? pulseError('SCHEMA_ENCODE', 'the value nests too deeply') : error
  }
  if (text === undefined) throw pulseError('SCHEMA_ENCODE', describeFailure())
  if (exceedsBytes(text, settings.schemaBytes)) throw pulseError('SCHEMA_ENCODE', 'the body is too large')
  return text
}

const jsonMediaType = /^application\/(?:[^;]*\+)?json[ \t]*(?:;|$)/i

/** Checks that a schema may read a body of this type and size. */
export function checkReadable({ settings }: Setup, type: string | undefined, size: number): void {
  if (type ? !jsonMediaType.test(type) : settings.requireJson) {
    throw pulseError('SCHEMA_CONTENT_TYPE', 'the content type must be JSON')
  }
  if (size > settings.schemaBytes) throw tooLargeError()
}
