import { createServer } from 'node:http'

const body = '{"message":"Hello, World!"}'
const headers = { 'content-type': 'application/json; charset=utf-8', 'content-length': body.length }

createServer((_, response) => response.writeHead(200, headers).end(body)).listen(Number(process.env.PORT), '127.0.0.1')
