builtin eval -- "${stile_code?}" # on line 1, so that errors give the step's own line numbers
