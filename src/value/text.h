/* Text that is only partly known.
 *
 * UTF-8 never uses the bytes from 0xF5 up, so each of them marks an unknown stretch. Partly known
 * text is therefore a plain Str: it can be sliced and joined, and parsed as nested code, holes and
 * all. Source is validated and decoders go through text_from_bytes(), so code cannot forge one. */
#pragma once

#include "base/str.h"

/* Globs stand for names that exist in a directory. */
#define GLOB_ANY '\xF5'    /* `*`, or every entry of a listing */
#define GLOB_ONE '\xF6'    /* `?` or a bracket expression */
#define GLOB_DEEP '\xF7'   /* a whole component: any number of directories, or none */
#define GLOB_PICKED '\xF8' /* some entries, chosen by a test that we do not follow */
/* Holes, by where the text comes from. */
#define HOLE_ENVIRONMENT '\xF9'
#define HOLE_INPUT '\xFA'  /* arguments, standard input, files, parameters */
#define HOLE_OUTPUT '\xFB' /* of a command or call */
#define HOLE_TEMP '\xFC'   /* a fresh random name; not empty, and has no slash */
#define HOLE_NUMBER '\xFD' /* digits; not empty */
#define HOLE_LOST '\xFE'   /* known text that we threw away at a limit */

static inline bool is_mark(char c)
{
    return (unsigned char)c >= (unsigned char)GLOB_ANY;
}

static inline bool is_hole(char c)
{
    return (unsigned char)c >= (unsigned char)HOLE_ENVIRONMENT;
}

static inline bool is_glob(char c)
{
    return is_mark(c) && !is_hole(c);
}

/* A hole that could hold anything at all, or nothing. */
static inline bool is_open_hole(char c)
{
    return is_hole(c) && c != HOLE_TEMP && c != HOLE_NUMBER;
}

/* The text that is this one mark. */
Str text_of_mark(char mark);
/* No holes and no globs. */
bool text_is_known(Str text);
bool text_has(Str text, char mark);
/* Whether it has any of the bytes in `set`. */
static inline bool text_has_any(Str text, const char *set)
{
    str_take_until(&text, set);
    return text.len > 0;
}

bool text_has_glob(Str text);
bool text_has_open_hole(Str text);
/* One or more open holes, and nothing else but white space. */
bool text_is_unknown(Str text);
/* What precedes the first mark, and what follows the last. */
Str text_known_prefix(Str text);
Str text_known_suffix(Str text);

/* Makes decoded bytes safe to use as text: those that would read as marks become `?`. */
Str text_from_bytes(Arena *arena, Str bytes);
/* Turns `*`, `**`, `?` and bracket expressions into globs. */
Str text_from_pattern(Arena *arena, Str pattern);
/* For people: globs as `*`, `?` and `**`, holes as `<input>`, `<temp>` and so on. */
Str text_display(Arena *arena, Str text);
/* Shell-style matching against a plain pattern (`*`, `?`, `[a-z]`, backslash), where `*` matches
 * slashes too. A mark in `text` is matched only by `*`. */
bool text_matches(Str text, Str pattern);
/* A random name. The pattern of its holes tells it from those with another `identity`. */
Str text_temp_name(Arena *arena, uint64_t identity);
