/** Every case has this data, so that a server that is set up once can run them all. */
export const data = { config: { REGION: 'nörd' }, secrets: { FIRST: 'one-two', SECOND: 'two-three' } }
