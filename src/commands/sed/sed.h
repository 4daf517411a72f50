/* GNU sed's grammar, which takes in POSIX's. A hole may stand for a line number, or be part of a
 * pattern or of text. */
#pragma once

#include "value/text.h"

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
    Str argument;                    /* a file or a command */
} SedCommand;

/* False at the end of the script. */
bool sed_take_command(Str *script, SedCommand *command);
