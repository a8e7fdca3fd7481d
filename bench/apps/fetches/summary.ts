export type User = { id: number; name: string }
export type Stats = { score: number }
export type Flags = { enabled: boolean }

export function summarize({ id, name }: User, { score }: Stats, { enabled }: Flags) {
  return { id, name, score, enabled }
}
