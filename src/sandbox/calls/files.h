/* Makes, for the code, the calls that write to files and name them. */
#pragma once

#include "sandbox/calls/deputy.h"

bool is_file_call(const Syscall *call);
/* This may jump. */
SyscallAnswer file_call_make(Deputy *deputy, const Syscall *call);
