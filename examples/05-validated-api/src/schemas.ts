import { defineSchemaRegistry, type Int32, response, schema } from '@pulse-compute/pulse/schema'

interface Guest {
  /** @minLength 1 @maxLength 80 */
  name: string
  /** @pattern ^[^@\s]+@[^@\s]+$ */
  email: string
}

interface BookingRequest {
  guest: Guest
  /** @minimum 1 @maximum 12 */
  seats: Int32
  area: 'inside' | 'terrace'
  note?: string
}

/** What the client sees. Encoding drops the rest, such as the email address. */
interface Booking extends Pick<BookingRequest, 'seats' | 'area' | 'note'> {
  guest: Pick<Guest, 'name'>
  tables: Int32
}

export default defineSchemaRegistry({
  schemas: { 'booking.Request': schema<BookingRequest>(), 'booking.Booking': schema<Booking>() },
  responses: { 'booking.created': response(201, 'booking.Booking') },
})
