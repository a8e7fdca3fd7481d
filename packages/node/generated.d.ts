// The modules that a build supplies.

declare module 'pulse:redis-script' {
  const lua: string
  export default lua
}

declare module 'pulse:asset-folders' {
  const folders: [store: string, folder: string][]
  export default folders
}
