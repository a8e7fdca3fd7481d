import type { Harness } from '@pulse-compute/pulse'
import { origin } from './origin.js'

const report = 'day,visits\nmon,12\ntue,31\n'

export default {
  cases: [
    {
      name: 'passes a file through',
      request: { path: '/files/report.csv' },
      fetches: origin,
      expect: { bodyClass: 'opaque', text: report, headers: { 'content-type': 'text/csv', 'x-storage-node': 'n7' } },
    },
    {
      name: 'offers it as a download',
      request: { path: '/download/report.csv' },
      fetches: origin,
      expect: {
        bodyClass: 'opaque',
        text: report,
        headers: { 'content-disposition': "attachment; filename*=UTF-8''report.csv" },
      },
    },
    {
      name: 'uploads past the limit on bodies that are read',
      request: { method: 'PUT', path: '/files/report.csv', body: report },
      maxBodyBytes: 8,
      fetches: origin,
      expect: { status: 201, text: 'stored' },
    },
    {
      name: 'reports an origin that is down',
      request: { path: '/files/report.csv' },
      expect: { status: 502, error: 'FetchNetworkError' },
    },
  ],
} satisfies Harness
