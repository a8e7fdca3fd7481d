-- Makes wrk send the raw requests in a file in turn. Each is its length, a line break and its bytes.
local requests, turn = {}, 0

function init(args)
  local file = assert(io.open(args[1], "rb"))
  for length in file:lines() do
    requests[#requests + 1] = file:read(tonumber(length))
  end
  print("started")
  io.flush()
end

function request()
  turn = turn % #requests + 1
  return requests[turn]
end

function done(summary, latency)
  local e = summary.errors
  local failed = e.connect + e.read + e.write + e.status + e.timeout
  print(string.format("result %d %d %d %d", summary.requests, failed, summary.duration, latency:percentile(99)))
end
