#pragma once

#include "safe/paths.h"

typedef VEC(SafeWord) SafeWords;

/* NULL unless the program is listed. */
const Model *proof_entry(const Proof *proof, Str program);
/* Whether rules/safe.yaml accounts for the program and for every word, and each is harmless. */
bool proof_command(Proof *proof, SafeWords words, bool has_input);
