export interface Push {
  ref: string
  repository: { name: string }
  commits: { id: string; message: string; author: { email: string }; modified: string[] }[]
}

/** What is kept of a push to a repository. */
export function summarize({ ref, commits }: Push) {
  const folders: Record<string, number> = {}
  const tickets = new Set<string>()
  for (const { message, modified } of commits) {
    for (const [ticket] of message.matchAll(/\b[A-Z]{2,}-\d+\b/g)) tickets.add(ticket)
    for (const path of modified) {
      const folder = path.slice(0, path.lastIndexOf('/'))
      folders[folder] = (folders[folder] ?? 0) + 1
    }
  }
  return {
    branch: ref.replace('refs/heads/', ''),
    head: commits.at(-1)?.id,
    subject: commits.at(-1)?.message.split('\n')[0],
    authors: [...new Set(commits.map((commit) => commit.author.email.toLowerCase()))].sort(),
    tickets: [...tickets],
    folders,
  }
}
