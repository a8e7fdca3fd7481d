import { defineSchemaRegistry, type Int32, schema } from '@pulse-compute/pulse/schema'

/** @minLength 1 @maxLength 200 */
type Name = string
/** @pattern ^[a-z0-9-]+$ */
type Slug = string
type Comment = { author: Name; text: string; replies: Comment[] }

type User = { name: Name; role: 'admin' | 'member' | 'guest'; age?: Int32 }
type Team = { name: Name; members: Slug[] }
type Project = { name: Name; team: Slug; archived: boolean }
type Task = { name: Name; state: 'open' | 'done'; assignee: Slug | null; labels: Slug[] }
type Label = { name: Name; colour: string }
type Article = { name: Name; sections: { heading: Name; body: string }[] }
type Thread = { name: Name; comments: Comment[] }
type Track = { name: Name; points: { lat: number; lon: number; elevation: number }[] }
type Invoice = { name: Name; payment: { kind: 'card'; last4: string } | { kind: 'transfer'; days: Int32 } }
type Hook = { name: Name; url: string; headers: Record<string, string> }

type Saved<T> = T & { id: string }

export default defineSchemaRegistry({
  schemas: {
    'user.new': schema<User>(),
    'user.change': schema<Partial<User>>(),
    user: schema<Saved<User>>(),
    'team.new': schema<Team>(),
    'team.change': schema<Partial<Team>>(),
    team: schema<Saved<Team>>(),
    'project.new': schema<Project>(),
    'project.change': schema<Partial<Project>>(),
    project: schema<Saved<Project>>(),
    'task.new': schema<Task>(),
    'task.change': schema<Partial<Task>>(),
    task: schema<Saved<Task>>(),
    'label.new': schema<Label>(),
    'label.change': schema<Partial<Label>>(),
    label: schema<Saved<Label>>(),
    'article.new': schema<Article>(),
    'article.change': schema<Partial<Article>>(),
    article: schema<Saved<Article>>(),
    'thread.new': schema<Thread>(),
    'thread.change': schema<Partial<Thread>>(),
    thread: schema<Saved<Thread>>(),
    'track.new': schema<Track>(),
    'track.change': schema<Partial<Track>>(),
    track: schema<Saved<Track>>(),
    'invoice.new': schema<Invoice>(),
    'invoice.change': schema<Partial<Invoice>>(),
    invoice: schema<Saved<Invoice>>(),
    'hook.new': schema<Hook>(),
    'hook.change': schema<Partial<Hook>>(),
    hook: schema<Saved<Hook>>(),
  },
})
