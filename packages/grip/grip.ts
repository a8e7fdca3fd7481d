export { broadcast } from './broadcast.ts'
export { subscribe } from './subscribe.ts'
export { handoff, isWebSocket } from './websocket.ts'
