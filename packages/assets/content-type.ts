import { lowerCase } from '../ascii/ascii.ts'

// One string takes far fewer bytes of a module than an object would.
const types = `
aac audio/aac
apng image/apng
atom application/atom+xml
avif image/avif
bmp image/bmp
cjs text/javascript
css text/css
csv text/csv
flac audio/flac
gif image/gif
gz application/gzip
htm text/html
html text/html
ico image/x-icon
ics text/calendar
jpeg image/jpeg
jpg image/jpeg
js text/javascript
json application/json
map application/json
md text/markdown
mjs text/javascript
mov video/quicktime
mp3 audio/mpeg
mp4 video/mp4
ogg audio/ogg
otf font/otf
pdf application/pdf
png image/png
rss application/rss+xml
svg image/svg+xml
ttf font/ttf
txt text/plain
vtt text/vtt
wasm application/wasm
wav audio/wav
webm video/webm
webmanifest application/manifest+json
webp image/webp
woff font/woff
woff2 font/woff2
xml application/xml
yaml application/yaml
yml application/yaml
zip application/zip
`

export function contentTypeOf(path: string): string {
  const dot = path.lastIndexOf('.')
  const label = `\n${lowerCase(path.slice(dot + 1))} `
  const at = dot < 0 ? -1 : types.indexOf(label)
  if (at < 0) return 'application/octet-stream'
  const type = types.slice(at + label.length, types.indexOf('\n', at + 1))
  return type.startsWith('text/') || type === 'application/json' ? `${type}; charset=utf-8` : type
}
