const { createServer } = require('node:http')
const { listener } = require('./server.cjs')

const server = createServer((request, response) => {
  response.setHeader('x-outer', '1')
  listener(request, response)
})
server.listen(0, '127.0.0.1', () => console.log(`listening on http://127.0.0.1:${server.address().port}`))
