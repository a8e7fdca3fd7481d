// As a namespace, `grip.broadcast` is resolved at compile time, so an app links only what it calls.
export * as grip from './grip.ts'
export * from './grip.ts'
