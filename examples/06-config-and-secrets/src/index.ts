import { Pulse } from '@pulse-compute/pulse'

const app = new Pulse({ auto: true })

app.get('/weather/:city', async (ctx) => {
  const city = ctx.param('city')
  // Unset config is undefined. An unset secret throws, so the request never goes out without it.
  const units = (await ctx.config.get('UNITS')) ?? 'metric'
  const key = await ctx.secret.get('WEATHER_KEY')

  const reply = await ctx.fetch(`https://weather.example.test/now?city=${encodeURIComponent(city)}&units=${units}`, {
    headers: { authorization: `Bearer ${key}` },
    timeoutMs: 2000,
  })
  if (!reply.ok) {
    // If the origin echoes the key, the log shows <redacted> in its place.
    ctx.log.warn(`The weather service said ${reply.status}: ${await reply.text()}`)
    return ctx.text('No forecast right now', { status: 502 })
  }
  const { temperature } = await reply.json<{ temperature: number }>()
  return ctx.json({ city, temperature, units })
})

export default app
