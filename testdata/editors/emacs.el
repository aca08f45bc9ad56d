;; Shows the conflict of the open grammar, applies its fix, renames NAME, and saves all. See cmd/weft/editors_test.go.  -*- lexical-binding: t -*-

(setq make-backup-files nil
      eglot-sync-connect t
      eglot-confirm-server-edits nil)
(run-hooks 'post-command-hook) ; where eglot-ensure connects
(flymake-start)

;; The request waits until the fixes are tested, and so until the examples are shown.
(let* ((actions (eglot-code-actions (point-min) (point-max)))
       (conflict (seq-find (lambda (d) (eq (flymake-diagnostic-type d) 'eglot-error))
                           (progn (accept-process-output nil 0.2) (flymake-start) (flymake-diagnostics))))
       (coding-system-for-write 'utf-8))
  (princ (format "line %d: %s\n" (line-number-at-pos (flymake-diagnostic-beg conflict)) (flymake-diagnostic-text conflict)))
  (eglot-execute (eglot-current-server) (seq-elt actions 0)))

(goto-char (point-min))
(search-forward "*/ N")
(eglot-rename "WORD")
(save-some-buffers t)
