/* sed's scripts: reading them, and folding the simple ones over text. */
#pragma once

#include "commands/commands.h"
#include "commands/text/line.h"

/* As written: a number, `$`, `first~step`, or a pattern without its delimiters. */
typedef struct {
    Str text;
    bool is_pattern, any_case;
} SedAddress;

typedef struct {
    char letter; /* 0 for something that sed would refuse, or that is unknown */
    SedAddress from, to;
    bool negated;
    Str pattern, replacement, flags; /* of `s` and `y` */
    Str argument;                    /* a file, a command, a label or text */
} SedCommand;

typedef VEC(SedCommand) SedScript;

SedScript sed_parse(Arena *arena, Str text);

typedef struct Sed Sed;
/* NULL unless the script is made of `s`, `d` and `p`, with at most one address each. */
const Sed *sed_prepare(ModelFrame *frame, SedScript script);
/* False if what it prints for this line cannot be told. */
bool sed_line(const Sed *sed, Line line, Buf *out);
