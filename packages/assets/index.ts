// As a namespace, `assets.lookup` is resolved at compile time, so an app links only what it calls.
export * as assets from './assets.ts'
export * from './assets.ts'
