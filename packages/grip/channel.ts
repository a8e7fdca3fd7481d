import type { Channels } from '@pulse-compute/grip'
import { hasControl } from '../ascii/ascii.ts'

/** Refuses a name that a proxy would read as another channel, or as several. */
export function checkedChannel(name: unknown): string {
  if (
    typeof name !== 'string' ||
    name === '' ||
    name.trim() !== name ||
    name.includes(',') ||
    name.includes(';') ||
    name.includes('"') ||
    hasControl(name)
  ) {
    throw new TypeError('A channel is text without commas, semicolons, quotes, control characters or outer spaces')
  }
  return name
}

export function channelsOf({ channel, channels = [] }: Partial<Channels>): string[] {
  if (!Array.isArray(channels)) throw new TypeError('channels must be an array')
  const names = channel === undefined && channels.length > 0 ? [] : [checkedChannel(channel)]
  for (let at = 0; at < channels.length; at++) names.push(checkedChannel(channels[at]))
  return names
}
