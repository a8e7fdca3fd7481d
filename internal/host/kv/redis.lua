-- Every KV operation on Redis, each one atomic. All hosts run this script; docs/kv.md has the
-- layout and how to call it.
local formatKey, generationKey, indexKey, expiryKey, entryKey = unpack(KEYS)
local operation = ARGV[1]

local FORMAT = '1'
-- Each write removes up to this many expired keys from the index, so they cannot pile up.
local SWEEP = 16

local format = redis.call('GET', formatKey)
if format and format ~= FORMAT then
  return redis.error_reply('PULSEFORMAT ' .. format)
end

if operation == 'get' then
  return redis.call('GET', entryKey)
end

local time = redis.call('TIME')
local microseconds = time[1] * 1e6 + time[2]
local now = math.floor(microseconds / 1e3)

-- Lua would write a large number with an exponent.
local function digits(number)
  return string.format('%.0f', number)
end

local function unlist(key)
  redis.call('ZREM', indexKey, key)
  redis.call('ZREM', expiryKey, key)
end

-- Redis keeps a key through the millisecond of its expiry.
local function hasExpired(key)
  local expiry = redis.call('ZSCORE', expiryKey, key)
  return expiry and tonumber(expiry) < now
end

local function list(from, prefix, count)
  local keys = {}
  local low, high = '[' .. from, '(' .. prefix .. '\255' -- no UTF-8 text holds that byte
  repeat
    local wanted = count - #keys
    local found = redis.call('ZRANGEBYLEX', indexKey, low, high, 'LIMIT', 0, wanted)
    for _, key in ipairs(found) do
      if hasExpired(key) then
        unlist(key)
      else
        keys[#keys + 1] = key
      end
      low = '(' .. key
    end
  until #found < wanted or #keys == count
  return keys
end

local function holds(condition)
  if condition == 'always' then
    return true
  end
  local generation = string.match(redis.call('GETRANGE', entryKey, 0, 20), '^(%d+):')
  return condition == (generation or 'absent')
end

local function put(key, value, ttl, condition)
  if not holds(condition) then
    return 0
  end
  -- The clock keeps generations rising even if a restart loses the counter.
  local generation = digits(math.max(microseconds, tonumber(redis.call('GET', generationKey) or 0) + 1))
  -- A full Redis refuses only a script's first write, so none of this is left half done.
  redis.call('MSET', formatKey, FORMAT, generationKey, generation, entryKey, generation .. ':' .. value)
  for _, expired in ipairs(redis.call('ZRANGEBYSCORE', expiryKey, '-inf', '(' .. digits(now), 'LIMIT', 0, SWEEP)) do
    unlist(expired)
  end
  redis.call('ZADD', indexKey, 0, key)
  if ttl > 0 then
    redis.call('PEXPIREAT', entryKey, digits(now + ttl))
    redis.call('ZADD', expiryKey, digits(now + ttl), key)
  else
    redis.call('ZREM', expiryKey, key)
  end
  return 1
end

if operation == 'put' then
  return put(ARGV[2], ARGV[3], tonumber(ARGV[4]), ARGV[5])
elseif operation == 'delete' then
  unlist(ARGV[2])
  return redis.call('DEL', entryKey)
elseif operation == 'list' then
  return list(ARGV[2], ARGV[3], tonumber(ARGV[4]))
end
return redis.error_reply('ERR unknown operation')
