// The modules that a build supplies.

declare module 'pulse:entry' {
  const entry: unknown
  export default entry
}

declare module 'pulse:settings' {
  const settings: import('./settings.ts').Settings
  export default settings
}

declare module 'pulse:schemas' {
  const schemas: import('./settings.ts').Schemas
  export default schemas
}
