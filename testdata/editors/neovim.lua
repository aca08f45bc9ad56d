-- Shows the conflict of the open grammar, applies its fix, renames NAME, and saves all. See cmd/weft/editors_test.go.

local function await(what, is_done)
  assert(vim.wait(60000, is_done, 10), "gave up waiting for " .. what)
end

local function use()
  local conflict
  await("an example of the conflict", function()
    conflict = vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR })[1]
    return conflict ~= nil and conflict.message:find("as in", 1, true) ~= nil
  end)
  io.stdout:write(("line %d: %s\n"):format(conflict.lnum + 1, conflict.message))

  await("colours", function() return #(vim.lsp.semantic_tokens.get_at_pos(0, 2, 0) or {}) > 0 end)
  io.stdout:write(("stmt is a %s\n"):format(vim.lsp.semantic_tokens.get_at_pos(0, 2, 0)[1].type))

  vim.api.nvim_win_set_cursor(0, { conflict.lnum + 1, conflict.col })
  vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.isPreferred end })
  await("the fix", function() return vim.bo.modified and #vim.diagnostic.get(0) == 0 end)

  vim.fn.search([[\*/ \zsNAME]], "w")
  vim.lsp.buf.rename("WORD")
  await("the renaming", function() return vim.api.nvim_get_current_line():find("WORD") ~= nil end)
  vim.cmd("silent wall")
end

local ok, fault = pcall(use)
if not ok then
  io.stderr:write(fault)
  vim.cmd("cquit")
end
vim.cmd("qall")
