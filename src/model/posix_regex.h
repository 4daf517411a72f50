/* The regular expressions of grep, sed and `=~`, for folding them over known text. */
#pragma once

#include "model/analysis.h"
#include "policy/regex.h"

typedef enum { POSIX_BASIC, POSIX_EXTENDED, POSIX_FIXED } PosixSyntax;

/* A PCRE2 pattern, compiled once for each analysis. NULL if it is invalid. */
const Regex *regex_cached(Analysis *analysis, Str pattern);
/* Takes a delimiter and the text up to the next one that is not escaped, which it leaves. In a
 * pattern, brackets hide one. If there is none, it takes everything and fails. */
bool posix_take_delimited(Str *rest, bool is_pattern, Str *text);
/* NULL if the pattern has holes, or we cannot read it. */
const Regex *posix_regex(Analysis *analysis, Str pattern, PosixSyntax syntax, bool any_case);
