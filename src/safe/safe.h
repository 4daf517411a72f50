/* The proof that code only reads, and reads nothing that it should not.
 *
 * The interpreters and models describe what is dangerous and pass over the rest, which is no ground
 * for a proof. So this stands apart from them: it takes a small part of the shell's grammar, and
 * only the programs and options that rules/safe.yaml lists. Whatever else it meets fails. */
#pragma once

#include "model/analysis.h"

bool safe_shell(Analysis *analysis, Str cwd, Str code);
bool safe_command(Analysis *analysis, Str cwd, StrVec argv);
/* For an agent's tools that list or read files. */
bool safe_path(Analysis *analysis, Str cwd, Str path, bool contents, bool recursive);
