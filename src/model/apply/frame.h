/* One application of a model: its names, and what its steps have seen so far. */
#pragma once

#include "model/apply.h"
#include "policy/models/tables.h"

typedef struct {
    Str name;
    Values values;
    const Term *pending; /* a `let` that nothing has asked for yet */
} ModelBinding;

struct ModelFrame {
    Analysis *analysis;
    Arena *arena;
    Process *process;
    Site site;
    Str program;
    Values args;
    const Arguments *call; /* NULL for a command */
    const Caller *caller;
    VEC(ModelBinding) bindings;
    Taint gathered; /* of every input, and of all that was read or received */
    Values output, response;
    /* If how the arguments are read hangs on a word with several alternatives: that word, so that
     * each can be tried alone. Nothing is bound then. */
    const Value *const *fork;
};

/* A command's model, then the subcommand's that its arguments chose, and so on. */
typedef VEC(const Model *) ModelChain;

/* frame.c */
/* Adds a value to a name. */
void frame_bind(ModelFrame *frame, Str name, const Value *value);
/* Shares `values` out among the space-separated `params`. */
void frame_bind_params(ModelFrame *frame, Str params, Values values);
void frame_bind_lets(ModelFrame *frame, const Model *model);
Values frame_named(ModelFrame *frame, Str name);
/* Whether a name, such as a flag's, may be true. */
bool frame_has(ModelFrame *frame, const char *name);
/* `term` may be NULL. */
Values frame_evaluate(ModelFrame *frame, const Term *term);
Truth frame_truth(const ModelFrame *frame, Values values);
const Value *frame_unknown(const ModelFrame *frame);
/* files_read(), or standard input for `-`. Its taint is gathered. */
const Value *frame_read(ModelFrame *frame, const Value *path, unsigned flags);
/* Whether a command's operand is `-`, for a standard stream. */
bool frame_is_stream(const ModelFrame *frame, const Value *path);

/* rows.c */
/* Joins `row` into `*values` position by position, from `start`, so that an argv stays one. */
void values_overlay(Arena *arena, Values *values, size_t start, Values row);
/* Lists give their items, Nones vanish, and everything else stays. */
Values values_flatten(Arena *arena, Values values);
/* Each alternative of each value adds a row; the rows of one value are overlaid. */
typedef void RowMaker(ModelFrame *frame, const Value *one, const void *context, Values *row);
Values values_each(ModelFrame *frame, Values values, RowMaker *make, const void *context);
/* The same for their texts, and for those of the items of a call's lists. */
Values values_each_text(ModelFrame *frame, Values values, RowMaker *make, const void *context);
/* The word with `value` in place of each `placeholder`; NULL if there is none in it. */
const Value *placeholder_fill(Arena *arena, const Value *word, Str placeholder, const Value *value);
/* Whether text matches one of the comma-separated globs. */
bool matches_globs(Str text, Str globs);

/* filters/filters.c */
Values filter_evaluate(ModelFrame *frame, const Term *term);

/* steps/steps.c */
void steps_run(ModelFrame *frame, const Term *steps);

/* options.c */
/* Where an option is not known, the arguments can be read in more than one way. Each such place is
 * met in turn, and read the less likely way if its bit of `unlikely` is set. */
typedef struct {
    uint32_t unlikely;
    unsigned met;
} OptionReading;
/* Binds the frame's arguments by the model's grammar. */
ModelChain options_bind(ModelFrame *frame, const Model *model, OptionReading *reading);
