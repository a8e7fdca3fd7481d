import { createInterface } from 'node:readline'
import { work } from '#work'

for await (const task of createInterface(process.stdin)) console.log(work(task))
