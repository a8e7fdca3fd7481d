import type { SubscribeOptions } from '@pulse-compute/grip'
import type { PulseResponse } from '@pulse-compute/runtime'
import { amend, bytes, handOff } from '../runtime/intrinsics.ts'
import { channelsOf } from './channel.ts'

/** A proxy reads the timeout as a 32-bit integer. */
const longestSeconds = 2_147_483_647

export function subscribe(response: object, options: SubscribeOptions): PulseResponse {
  const { mode = 'stream', timeoutMs } = options
  if (mode !== 'stream' && mode !== 'response') throw new TypeError("The mode is 'stream' or 'response'")
  const headers = [
    ['grip-hold', mode],
    ['grip-channel', bytes(channelsOf(options).join(', '))],
  ]
  if (timeoutMs !== undefined) {
    if (typeof timeoutMs !== 'number' || !(timeoutMs >= 0)) throw new TypeError('timeoutMs must be a number from 0')
    headers.push(['grip-timeout', `${Math.min(Math.ceil(timeoutMs / 1000), longestSeconds)}`])
  }
  return handOff(amend(response, { headers }))
}
