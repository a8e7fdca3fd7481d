import type { Broadcast, BroadcastResult } from '@pulse-compute/grip'
import type { PulseContext } from '@pulse-compute/runtime'
import { hasControl } from '../ascii/ascii.ts'
import { effect, finish, post, secret, setting, wait } from '../runtime/intrinsics.ts'
import { checkedChannel } from './channel.ts'

export function broadcast(ctx: PulseContext, message: Broadcast): Promise<BroadcastResult> {
  return effect(start(ctx, message))
}

async function start(ctx: PulseContext, message: Broadcast): Promise<BroadcastResult> {
  const channel = checkedChannel(message.channel)
  const id = checkedField(message.id)
  const data = typeof message.data === 'string' ? message.data : (JSON.stringify(message.data) ?? 'null')
  const formats = {
    'http-stream': { content: serverSentEvent(checkedField(message.event), id, data) },
    'http-response': { body: data },
    'ws-message': { content: data },
  }
  const body = JSON.stringify({ items: [{ channel, id, formats }] })
  const headers = [['content-type', 'application/json']]
  const secretName = setting(ctx, 'grip.secret')
  if (secretName !== '') headers.push(['authorization', `Bearer ${await wait(secret(ctx, secretName))}`])
  return finish(post(ctx, setting(ctx, 'grip.publishUrl'), headers, body), ({ status, text }) => {
    const accepted = status >= 200 && status < 300
    const messageId = idInReply(text) ?? id
    return messageId === undefined ? { accepted, status } : { accepted, status, messageId }
  })
}

/** A line break in an event's name or id would start another field. */
function checkedField(value: string | number | undefined): string | undefined {
  if (value === undefined) return undefined
  const text = `${value}`
  if (hasControl(text)) throw new TypeError('An event or an id cannot hold a control character')
  return text
}

function serverSentEvent(event: string | undefined, id: string | undefined, data: string): string {
  let text = event === undefined ? '' : `event: ${event}\n`
  if (id !== undefined) text += `id: ${id}\n`
  // A client ends a line at CR, LF or both.
  const lines = data.split('\r\n').join('\n').split('\r').join('\n').split('\n')
  return `${text}data: ${lines.join('\ndata: ')}\n\n`
}

/** Pushpin and Fanout answer in plain text. Other publishers may give JSON with an id. */
function idInReply(text: string): string | undefined {
  if (!text.includes('{')) return undefined
  try {
    const reply = JSON.parse(text)
    const id = reply.messageId ?? reply.id
    return typeof id === 'string' || typeof id === 'number' ? `${id}` : undefined
  } catch {
    return undefined
  }
}
