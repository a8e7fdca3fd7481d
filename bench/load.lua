-- Makes wrk send the raw requests of a file in turn, for some seconds, and wait for all their replies.
-- In the file, each request is its length, a line break and its bytes.
local ffi = require("ffi")
ffi.cdef([[
  struct timespec { long seconds, nanoseconds; };
  int clock_gettime(int clock, struct timespec *time);
]])

local MONOTONIC, time = 1, ffi.new("struct timespec")

local function now()
  ffi.C.clock_gettime(MONOTONIC, time)
  return tonumber(time.seconds) + tonumber(time.nanoseconds) / 1e9
end

local requests, sent = {}, 0
local began, seconds, busy

function init(args)
  local file = assert(io.open(args[1], "rb"))
  for length in file:lines() do
    requests[#requests + 1] = file:read(tonumber(length))
  end
  began, seconds, busy = now(), tonumber(args[2]), tonumber(args[3])
end

-- wrk calls this when a connection has its reply, and once at the start to check the request.
function request()
  if sent <= busy or now() - began < seconds then
    sent = sent + 1
    return requests[sent % #requests + 1]
  end
  busy = busy - 1
  if busy == 0 then
    print("finished " .. now() - began)
    io.flush()
    wrk.thread:stop()
  end
  return ""
end

function done(summary, latency)
  local e = summary.errors
  local failed = e.connect + e.read + e.write + e.status + e.timeout
  print(string.format("result %d %d %d", summary.requests, failed, latency:percentile(99)))
end
