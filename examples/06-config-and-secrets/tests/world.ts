/** Made-up values for tests and `pulse dev`. Real ones belong in a .env file, which overrides these. */
export const world = {
  config: { UNITS: 'imperial' },
  secrets: { WEATHER_KEY: 'not-a-real-key' },
  fetches: {
    'GET https://weather.example.test/now?city=Oslo&units=imperial': { value: { temperature: 41 } },
    'GET https://weather.example.test/now?city=Oslo&units=metric': { value: { temperature: 5 } },
  },
}
