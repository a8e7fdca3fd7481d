/** What the file server answers, in tests and under `pulse dev`. */
export const origin = {
  'GET https://files.example.test/bucket/report.csv': {
    headers: { 'content-type': 'text/csv', 'x-storage-node': 'n7' },
    chunks: ['day,visits\n', 'mon,12\n', 'tue,31\n'],
    opaque: true,
  },
  'PUT https://files.example.test/bucket/report.csv': { status: 201, text: 'stored' },
}
