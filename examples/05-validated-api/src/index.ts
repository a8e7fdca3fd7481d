import { Pulse } from '@pulse-compute/pulse'

const SEATS_AT_A_TABLE = 4

const app = new Pulse({ auto: true })

app.post('/bookings', async (ctx) => {
  const request = await ctx.req.json('booking.Request')
  return ctx.json({ ...request, tables: Math.ceil(request.seats / SEATS_AT_A_TABLE) }, 'booking.created')
})

export default app
