/* What safe code may read and write. */
#pragma once

#include "model/analysis.h"

typedef struct {
    Analysis *analysis;
    Arena *arena;
    StrVec folders; /* every directory that the shell may be in by now */
    Str program;
    StrVec only; /* if there are any, a search reads only the files whose names match one */
} Proof;

typedef struct {
    Str text;
    bool is_glob; /* it has an unquoted `*`, `?` or `[` */
} SafeWord;

typedef enum {
    USE_NAME,    /* its name and attributes, or a folder's listing */
    USE_TRACKED, /* what git holds there */
    USE_FILE,    /* one file's contents */
    USE_VISIBLE, /* the contents of all below it that is not ignored */
    USE_TREE,    /* the contents of all below it */
    USE_WRITE,
} PathUse;

bool proof_path(Proof *proof, SafeWord word, PathUse use);
/* Adds to the directories that the shell may be in. */
bool proof_enter(Proof *proof, SafeWord word);
/* Whether git, started in any of them, would run no program that the repository names. */
bool proof_repository(Proof *proof);
bool proof_lists(const Proof *proof, const char *list, Str text);
