/* Reads a sandbox's own /proc, which `proc` has open. A task is "7" or "7/task/8". */
#pragma once

#include <dirent.h>
#include <stdio.h>

#include "base/str.h"

enum { PROC_PATH_BYTES = 600 };

Str proc_read(int proc, const char *task, const char *file, char *buffer, size_t size);
/* Both give NULL if it has gone. */
DIR *proc_list(int proc, const char *task, const char *folder);
FILE *proc_open(int proc, const char *task, const char *file);

/* The word at `index` of a line, counting from 0. */
Str proc_word(Str line, size_t index);
/* The number that the text starts with, or 0. */
uint64_t proc_number(Str text, unsigned base);
/* The number after a label such as "\nRssAnon:". */
uint64_t proc_number_after(Str text, const char *label);

static inline uint64_t excess(uint64_t amount, uint64_t base)
{
    return amount > base ? amount - base : 0;
}
