/* One application of a model: its names, and what its steps have seen so far. */
#pragma once

#include "model/apply.h"
#include "policy/models/tables.h"

typedef struct {
    Str name;
    Values values;
    const Term *pending; /* a `let` that nothing has asked for yet */
} Binding;

typedef struct {
    Analysis *analysis;
    Arena *arena;
    Process *process;
    Site site;
    Str program;
    Values args;
    const Arguments *call; /* NULL for a command */
    const Caller *caller;
    VEC(Binding) bindings;
    Taint gathered; /* of every input, and of all that was read or received */
    Values output, response;
} Frame;

/* A command's model, then the subcommand's that its arguments chose, and so on. */
typedef VEC(const Model *) ModelChain;

/* frame.c */
/* Adds a value to a name. */
void frame_bind(Frame *frame, Str name, const Value *value);
/* Shares `values` out among the space-separated `params`. */
void frame_bind_params(Frame *frame, Str params, Values values);
void frame_bind_lets(Frame *frame, const Model *model);
Values frame_named(Frame *frame, Str name);
/* Whether a name, such as a flag's, may be true. */
bool frame_has(Frame *frame, const char *name);
/* `term` may be NULL. */
Values frame_evaluate(Frame *frame, const Term *term);
Truth frame_truth(const Frame *frame, Values values);
const Value *frame_unknown(const Frame *frame);
Values values_one(Arena *arena, const Value *value);
/* Any one of them; NULL if there are none. */
const Value *values_any(Arena *arena, Values values);
/* Lists give their items, Nones vanish, and everything else stays. */
Values values_flatten(Arena *arena, Values values);
/* Whether text matches one of the comma-separated globs. */
bool matches_globs(Str text, Str globs);

/* filters.c */
Values filter_apply(Frame *frame, Filter filter, Values input, Values argument);

/* text_filters.c: those that treat each text on its own. False if `filter` is not one of them. */
bool text_filter_apply(Frame *frame, Filter filter, Values input, Str argument, Values *output);

/* line_filters.c */
typedef struct {
    Str text;
    int64_t number;
    bool last;
    bool counted; /* those two are sure: no mark in the input stands for more lines */
} Line;
/* Gives nothing if the arguments are beyond it. */
Values line_filter_apply(Frame *frame, Filter filter, Values input, Values arguments);
void line_print(Buf *out, Str text);

/* sed.c */
typedef struct Sed Sed;
/* NULL if the scripts, each one text, are beyond it. */
const Sed *sed_parse(Frame *frame, Values scripts);
/* False if what it prints for this line cannot be told. */
bool sed_line(const Sed *sed, Line line, Buf *out);

/* lookup.c: NULL if the key has no plain value in the one text. */
const Value *lookup_setting(Frame *frame, const Value *one, Str key);

/* format.c */
const Value *format_echo(Frame *frame, Values words);
const Value *format_printf(Frame *frame, Values words);
StrVec format_sql_statements(Arena *arena, Str text);

/* steps.c */
void steps_run(Frame *frame, const Term *steps);

/* options.c */
/* Binds the frame's arguments by the model's grammar. If the choice of a subcommand hangs on a word
 * with several alternatives, sets `*fork` to its index instead. */
ModelChain options_bind(Frame *frame, const Model *model, size_t *fork);

/* find.c */
void find_bind(Frame *frame);
/* The word with `value` in place of each `placeholder`; NULL if there is none in it. */
const Value *placeholder_fill(Arena *arena, const Value *word, Str placeholder, const Value *value);
