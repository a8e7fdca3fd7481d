/** What the three origins answer, in tests and under `pulse dev`. */
export const origins = {
  'https://users.example.test/users/123': { value: { id: 123, name: 'Ada' } },
  'https://stats.example.test/users/123': { value: { score: 42 } },
  'https://flags.example.test/users/123': { value: { enabled: true } },
}
