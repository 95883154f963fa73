-- Turns a misspelt name into an error that lists the right ones.

local strict = {}

---Raises an error if `options` has a key that is not one of `keys`, or lacks one that it needs.
---@param what string Names the call
---@param options table
---@param keys string With ", " between them
---@param needed? integer How many of them, from the first, must be given
function strict.keys(what, options, keys, needed)
  if type(options) ~= "table" then
    error(("%s: expected a table with any of %s"):format(what, keys), 3)
  end
  for key in pairs(options) do
    if not (", " .. keys .. ", "):find(", " .. tostring(key) .. ", ", 1, true) then
      error(("%s: unknown key '%s'; the choices are %s"):format(what, tostring(key), keys), 3)
    end
  end
  local next_key = keys:gmatch("[%w_]+")
  for _ = 1, needed or 0 do
    local key = next_key()
    if options[key] == nil then
      error(("%s: '%s' is missing"):format(what, key), 3)
    end
  end
end

---The number under a key, which must be within a range.
---@param what string Names the call
---@param options table
---@param key string
---@param low number
---@param high number
---@param default? number
---@return number
function strict.number(what, options, key, low, high, default)
  local value = options[key] or default
  if type(value) ~= "number" or not (low <= value and value <= high) then
    error(("%s: '%s' must be a number from %g to %g"):format(what, key, low, high), 3)
  end
  return value
end

---The point under a key, however it is written.
---@param what string Names the call
---@param options table
---@param key string
---@return Vec
function strict.point(what, options, key)
  local value = type(options[key]) == "table" and options[key] or {}
  local x, y, z = value.x or value[1], value.y or value[2], value.z or value[3] or 0
  if type(x) ~= "number" or type(y) ~= "number" or type(z) ~= "number" then
    error(("%s: '%s' must be a point, such as { 1, 0, 0 }"):format(what, key), 3)
  end
  return require("tenon").vec(x, y, z)
end

---Makes it an error to read a field that the module lacks.
---@generic T: table
---@param name string
---@param module T
---@return T
function strict.module(name, module)
  return setmetatable(module, {
    __index = function(_, wanted)
      local keys = {}
      for key in pairs(module) do
        keys[#keys + 1] = tostring(key)
      end
      table.sort(keys)
      local choices = table.concat(keys, ", ")
      error(("%s has no '%s'; the choices are %s"):format(name, tostring(wanted), choices), 2)
    end,
  })
end

return strict
