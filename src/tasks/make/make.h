/* A makefile, as GNU make reads it. `$(eval)` and `$(shell)` make reading and expanding one job. */
#pragma once

#include "tasks/task.h"

typedef struct {
    Str text;
    bool is_recursive; /* expanded when it is used */
    bool is_forced;    /* by the command line or `override` */
} MakeVariable;

typedef struct {
    Str text;
    TaskPlace place;
} MakeLine;

typedef struct {
    TaskPlace place;
    Str pattern; /* of its targets, if it has a stem */
    StrVec prerequisites;
    VEC(MakeLine) recipe;
    unsigned uses;
} MakeRule;

typedef VEC(MakeRule *) MakeRules;

typedef struct {
    MakeRules rules;
    StrVec assignments; /* that hold for it and its prerequisites */
    bool is_phony, is_visited;
} MakeTarget;

typedef struct {
    TaskHost *host;
    Arena *arena;
    const Table *variables, *targets;
    MakeRules patterns;
    StrVec exported;
    Str first_goal;
    TaskPlace place; /* what is being read or run */
    /* What a comparison with unknown text is taken to give, and whether there was one. */
    bool guess, guessed;
} Make;

/* read.c */
void make_read(Make *make, const TaskFile *file);
/* Text from `$(eval)`, which has no place of its own. */
void make_read_text(Make *make, Str text);
/* False if the line is no assignment. */
bool make_assign(Make *make, Str line, bool forced);
MakeTarget *make_target(Make *make, Str name);

/* expand.c */
Str make_expand(Make *make, Str text);
/* Empty if it is not defined. */
Str make_value(Make *make, Str name);
void make_set(Make *make, Str name, Str text);
bool make_equal(Make *make, Str a, Str b);
/* The first of `marks` that is outside every bracket; NOT_FOUND if there is none. */
size_t make_find(Str text, const char *marks);

/* functions.c */
/* False if `name` is no function. */
bool make_call(Make *make, Str name, Str arguments, Str *result);
/* Whether the word fits a pattern with at most one `%`. */
bool make_match(Str pattern, Str word, Str *stem);
Str make_fill(Arena *arena, Str pattern, Str stem);
Str make_substitute(Arena *arena, Str pattern, Str replacement, Str words);
