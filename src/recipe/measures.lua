-- Measures of a row of boards: the curve that their tops follow, their spacing, and what runs above
-- them. They are written as a recipe's own would be. docs/budgets.md defines them.

---@type table, table, table
local tenon, _, strict = ...
local measure, vec = tenon.measure, tenon.vec

---@class Top
---@field package shell Shell
---@field package at Vec

---@param shells Shell[]
---@return Top[]
local function tops_of(shells)
  local tops = {}
  for _, shell in ipairs(shells) do
    local at = shell:top()
    tops[#tops + 1] = at and { shell = shell, at = at }
  end
  return tops
end

---By least squares. Fewer than three tops are a finding.
---@param tops Top[]
---@param axis Axis
---@param report Report
---@return (fun(along: number): number)? height
---@return number bend the factor of the square
---@return number middle
local function fit_parabola(tops, axis, report)
  local middle = 0
  for _, top in ipairs(tops) do
    middle = middle + top.at[axis] / #tops
  end
  local x, y, z, sums = vec(), vec(), vec(), vec() -- the normal equations' columns
  for _, top in ipairs(tops) do
    local s = top.at[axis] - middle
    local powers = vec(s * s, s, 1)
    x, y, z, sums = x + powers * (s * s), y + powers * s, z + powers, sums + powers * top.at.z
  end
  local fit = vec(sums:dot(y:cross(z)), sums:dot(z:cross(x)), sums:dot(x:cross(y)))
    / x:dot(y:cross(z))
  if #tops >= 3 and fit:length() < math.huge then
    return function(along)
      return (fit.x * (along - middle) + fit.y) * (along - middle) + fit.z
    end, fit.x, middle
  end
  report { message = "a parabola needs three boards at different places along the axis" }
  return nil, 0, middle
end

local NUMBERS = { span = { 1e-5, 1e8 }, at = { -1e8, 1e8 }, within = { 0, 1e8 } }

---@param name string
---@param keys string of which all but `at` must be given
---@param run fun(keys: table, shells: Shell[], report: Report, others: Shell[])
local function define(name, keys, run)
  local what, needed = "measure." .. name, select(2, keys:gsub(", at$", ""):gsub(",", "")) + 1
  measure[name] = function(given)
    strict.keys(what, given or {}, keys .. ", target", needed)
    local own = { axis = given.axis }
    if own.axis ~= "x" and own.axis ~= "y" and own.axis ~= "z" then
      error(what .. ": 'axis' must be x, y or z")
    end
    for key, range in pairs(NUMBERS) do
      own[key] = given[key] and strict.number(what, given, key, range[1], range[2]) or 0
    end
    return measure.custom {
      of = given.of, over = given.over, target = given.target, unit = "m",
      function(...) run(own, ...) end,
    }
  end
end

define("parabola_error", "of, axis", function(keys, shells, report)
  local tops = tops_of(shells)
  local height = fit_parabola(tops, keys.axis, report)
  if not height then
    return
  end
  for _, top in ipairs(tops) do
    local off = top.at.z - height(top.at[keys.axis])
    report {
      value = math.abs(off), shell = top.shell, at = top.at,
      message = ("is %.5f m %s the parabola that fits best")
        :format(math.abs(off), off > 0 and "above" or "below"),
    }
  end
end)

define("parabola_sag", "of, axis, span", function(keys, shells, report)
  local tops = tops_of(shells)
  local height, bend, middle = fit_parabola(tops, keys.axis, report)
  if not height then
    return
  end
  table.sort(tops, function(a, b)
    return math.abs(a.at[keys.axis] - middle) < math.abs(b.at[keys.axis] - middle)
  end)
  local sag = bend * keys.span ^ 2 / 4
  report {
    value = sag, shell = tops[1].shell, at = tops[1].at,
    message = ("the row sags by %.5f m"):format(sag),
  }
end)

define("spacing_error", "of, axis", function(keys, shells, report)
  local tops, pitches, mean = tops_of(shells), {}, 0
  table.sort(tops, function(a, b) return a.at[keys.axis] < b.at[keys.axis] end)
  for i = 2, #tops do
    pitches[i] = (tops[i].at - tops[i - 1].at):length()
    mean = mean + pitches[i] / (#tops - 1)
  end
  for i = 2, #tops do
    report {
      value = math.abs(pitches[i] - mean), shell = tops[i].shell, at = tops[i].at,
      message = ("is %.5f m from the one before, and the mean is %.5f"):format(pitches[i], mean),
    }
  end
end)

define("height_above", "of, over, axis, within, at", function(keys, shells, report, boards)
  local height = fit_parabola(tops_of(boards), keys.axis, report)
  if not height then
    return
  end
  for _, shell in ipairs(shells) do
    local mean, count = vec(), 0
    for _, point in ipairs(shell:vertices()) do
      if math.abs(point[keys.axis] - keys.at) <= keys.within then
        mean, count = mean:lerp(point, 1 / (count + 1)), count + 1
      end
    end
    local above = mean.z - height(mean[keys.axis])
    report(count == 0 and {
      shell = shell, message = ("has no vertex within %g m of %g"):format(keys.within, keys.at),
    } or {
      value = above, shell = shell, at = mean,
      message = ("is %.5f m above the boards"):format(above),
    })
  end
end)
