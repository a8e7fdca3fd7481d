import * as std from 'std'
import { work } from '#work'

for (let task = std.in.getline(); task !== null; task = std.in.getline()) {
  std.out.puts(`${work(task)}\n`)
  std.out.flush()
}
