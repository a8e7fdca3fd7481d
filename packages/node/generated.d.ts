// The modules that a build supplies.

declare module 'pulse:redis-script' {
  const lua: string
  export default lua
}
