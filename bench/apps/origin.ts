// A run replaces the port with that of its own origin.
export const ORIGIN = 'http://127.0.0.1:9000'
