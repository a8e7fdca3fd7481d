import { enforceExplicitBackends } from 'fastly:backend'
import app from '#app'

// Like the Pulse side, this uses a declared backend, which costs less than one made for each request.
enforceExplicitBackends('origin')

addEventListener('fetch', (event) => event.respondWith(app.fetch(event.request)))
