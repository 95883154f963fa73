-- Reads where gates are wanted, and makes room for each among the marks of its path.

local tenon = require "tenon"
local vec = tenon.vec

local NARROWEST, WIDEST = 0.4, 10
local MOST = 2000
local FURTHEST = 2 -- of a gate's point from the fence
local LEAVES = { single = 1, double = 2, ["1"] = 1, ["2"] = 2 }
local TRUTHS = { ["true"] = 2, yes = 2, ["1"] = 2, ["false"] = 1, no = 1, ["0"] = 1 }

---@class FenceGateway
---@field name string for notes
---@field width number between its posts
---@field leaves integer
---@field point? Vec near its middle
---@field distance? number or how far along the paths that is

---@param text string
---@param p Parameters
---@return FenceGateway
local function typed_gateway(text, p)
  local numbers, leaves = {}, nil
  for word in text:lower():gmatch("[^,%s]+") do
    if tonumber(word) and not leaves and #numbers < 3 then
      numbers[#numbers + 1] = tonumber(word)
    else
      leaves = not leaves and not tonumber(word) and LEAVES[word] or 0
    end
  end
  if #numbers < 2 or leaves == 0 or vec(numbers[1], numbers[2]):length() > 1e8 then
    tenon.refuse(("gates_at: '%s' is not x,y with perhaps a width and 'single' or 'double'; "
      .. "put ';' between gates"):format(text))
  end
  return {
    point = vec(numbers[1], numbers[2]), width = numbers[3] or p.gate_width,
    leaves = leaves or LEAVES[p.gate_leaves], name = "",
  }
end

---From a field named "leaves" or "double", or else from any that says "single" or "double".
---@param fields table<string, string>
---@param input Input
---@return integer?
local function stated_leaves(fields, input)
  local stated, hinted = nil, nil
  for name, value in pairs(fields) do
    local word = value:lower()
    local meanings = name:lower():find("leaves") and LEAVES or name:lower() == "double" and TRUTHS
    if meanings and word ~= "" then
      stated = meanings[word] or LEAVES[word]
        or tenon.refuse(("'%s' is '%s'; a gate is 'single' or 'double'"):format(name, value), input)
    end
    hinted = word:find("%f[%a]double%f[%A]") and 2
      or hinted or word:find("%f[%a]single%f[%A]") and 1
  end
  return stated or hinted
end

---@param p Parameters
---@param datum Datum? of the path's file
---@return FenceGateway[]
local function wanted_gateways(p, datum)
  local all, leaves, file = {}, LEAVES[p.gate_leaves], p.gate_points
  for _, distance in ipairs(p.gates) do
    all[#all + 1] = { distance = distance, width = p.gate_width, leaves = leaves }
  end
  for text in (p.gates_at == "none" and "" or p.gates_at):gmatch("[^;%s][^;]*") do
    all[#all + 1] = typed_gateway(text, p)
  end
  local typed = #all
  for _, marker in ipairs(file and file:markers { datum = datum, layers = p.gate_layers } or {}) do
    all[#all + 1] = {
      point = marker.at, width = marker.width or p.gate_width,
      leaves = stated_leaves(marker.fields, file) or leaves,
    }
  end
  if file and #all == typed then
    tenon.note(file:name() .. ": it holds no points, so it gives no gates")
  elseif #all > MOST then
    tenon.refuse(("there are %d gates; the limit is %d"):format(#all, MOST), file or nil)
  end
  for i, gateway in ipairs(all) do
    gateway.name = gateway.point and ("the gate at (%.2f, %.2f)"):format(gateway.point.x,
      gateway.point.y) or ("the gate at %g m"):format(gateway.distance)
    if not (gateway.width >= NARROWEST and gateway.width <= WIDEST) then
      tenon.refuse(("%s is %g m wide; it must be from %g to %g m")
        :format(gateway.name, gateway.width, NARROWEST, WIDEST), i > typed and file or nil)
    end
  end
  return all
end

---@param path FencePath
---@param distance number
---@return integer run
---@return number distance on the lap of a closed path that its marks are on
local function run_at(path, distance)
  local marks, run = path.marks, 1
  if path.curve:is_closed() and distance < marks[1].distance then
    distance = distance + path.curve:length()
  end
  while run + 1 < #marks and marks[run + 1].distance < distance do
    run = run + 1
  end
  return run, distance
end

---@param paths FencePath[]
---@param point Vec
---@return FencePath? nil if none is near enough
---@return number distance along it
local function nearest_path(paths, point)
  local best, along, least = nil, 0, FURTHEST
  for _, path in ipairs(paths) do
    local station = path.curve:nearest(point)
    local gap = vec(station.point.x - point.x, station.point.y - point.y):length()
    if gap < least - 1e-6 and not path.marks[run_at(path, station.distance)].shared then
      best, along, least = path, station.distance, gap
    end
  end
  return best, along
end

---The distances run on from the end of each path to the start of the next.
---@param paths FencePath[]
---@param distance number
---@return FencePath? nil if it is past the last
---@return number distance along it
local function path_at(paths, distance)
  for _, path in ipairs(paths) do
    if distance <= path.curve:length() then
      if path.marks[run_at(path, distance)].shared then
        return nearest_path(paths, path.curve:at(distance).point)
      end
      return path, distance
    end
    distance = distance - path.curve:length()
  end
  return nil, 0
end

---The length of path, about its `middle`, whose ends are `chord` apart.
---@param line Curve
---@param middle number
---@param chord number
---@return number
local function span_of(line, middle, chord)
  local span = chord
  for _ = 1, 3 do
    local across = line:at(middle + span / 2).point - line:at(middle - span / 2).point
    span = math.min(span + chord - vec(across.x, across.y):length(), 1.25 * chord)
  end
  return span
end

---Slides a gate along a run as little as it must, to leave either a whole bay or none.
---@param path FencePath
---@param run integer
---@param middle number
---@param gateway FenceGateway
---@param size FenceSizes
---@return number? middle where it came to be; nil if it has no room
local function fit(path, run, middle, gateway, size)
  local marks, chord = path.marks, gateway.width + size.post.depth
  local first, last = marks[run].distance, marks[run + 1].distance
  local inside = math.max(first + chord / 2, math.min(middle, last - chord / 2))
  local span = span_of(path.curve, inside, chord)
  if marks[run].gate or marks[run].shared or last - first < span - 0.001 then
    return nil
  end
  local from = math.min(middle - span / 2, last - span)
  from = last - from - span < size.least_bay and last - span or from
  from = from - first < size.least_bay and first or from
  if last - from - span >= size.least_bay then
    table.insert(marks, run + 1, { distance = from + span })
  end
  if from > first then
    table.insert(marks, run + 1, { distance = from, gate = gateway })
  else
    marks[run].gate = gateway
  end
  return from + span / 2
end

---In the run that it is on, or else in one that it reaches into.
---@param path FencePath
---@param distance number
---@param gateway FenceGateway
---@param size FenceSizes
local function place(path, distance, gateway, size)
  for _, reach in ipairs { 0, gateway.width / 2, -gateway.width / 2 } do
    local run, reached = run_at(path, distance + reach)
    local middle = fit(path, run, reached - reach, gateway, size)
    if middle then
      local moved = math.abs(middle - reached + reach)
      if moved > size.least_bay then
        tenon.note(("%s is moved by %.2f m, to clear a corner, a junction or another gate")
          :format(gateway.name, moved))
      end
      return
    end
  end
  tenon.note(("left out: %s, which has no room between corners, junctions and other gates")
    :format(gateway.name))
end

---@param paths FencePath[]
---@param p Parameters
---@param size FenceSizes
---@param datum Datum? of the path's file
---@param sample? Vec where a gate goes if none is asked for
return function(paths, p, size, datum, sample)
  local wanted = wanted_gateways(p, datum)
  if sample and #wanted == 0 then
    wanted[1] = { name = "the sample's gate", point = sample, width = p.gate_width,
      leaves = LEAVES[p.gate_leaves] }
  end
  for _, gateway in ipairs(wanted) do
    local path, distance
    if gateway.point then
      path, distance = nearest_path(paths, gateway.point)
    else
      path, distance = path_at(paths, gateway.distance)
    end
    if path then
      place(path, distance, gateway, size)
    else
      tenon.note(("left out: %s, which is %s"):format(gateway.name,
        gateway.point and ("over %g m from the fence"):format(FURTHEST) or "past the end"))
    end
  end
end
