---@meta

---The argument of `measure.custom`.
---@class CustomMeasure
---@field [1] fun(shells: Shell[], report: Report, others: Shell[]) runs on the finished prop
---@field of? Selector picks `shells`; all by default
---@field over? Selector picks `others`; none by default
---@field unit? string
---@field target? number subtracted from each value

---One connected surface of the finished prop, in the prop's frame.
---@class Shell
---@field part fun(self: Shell): string its name
---@field material fun(self: Shell): string? the name of its first face's
---@field bounds fun(self: Shell): Vec, Vec the lowest and highest corners
---@field center fun(self: Shell): Vec of mass
---@field volume fun(self: Shell): number 0 if it is open
---@field area fun(self: Shell): number of its surface
---@field vertices fun(self: Shell): Vec[] as placed
---@field triangles fun(self: Shell): integer[][] three of those each
---@field top fun(self: Shell): Vec?, Vec? its middle and normal; having none is a finding

---@alias Report fun(reading: Reading) records a value, and a finding if it breaks the limit

---@class Reading
---@field value? number without one, the message is a finding whatever the limit
---@field shell? Shell to name and mark
---@field at? Point
---@field message? string
