/* What the parts of the transcript reader share. Every function accepts NULL for a Json. */
#pragma once

#include "extract/transcript.h"

#define FOR_EACH_ITEM(item, array)                                                                 \
    for (const Json *item = json_has_kind(array, JSON_ARRAY) ? (array)->first : NULL; item;        \
         item = item->next)

static inline bool has_text(const Json *object, const char *key)
{
    return json_has_kind(json_get(object, key), JSON_STRING);
}

/* transcript.c */

/* Starts a conversation, ending any other. */
void transcript_begin(Transcript *transcript, const Format *format);
/* Reads each item as the next record of the open conversation, unless `first` stops at it. */
void read_records(Transcript *transcript, const Json *array, const ShapeRule *first);

/* shape.c */

bool json_passes(Arena *arena, const Json *json, const JsonTest *test);
/* Returns whether a rule said `stop`. */
bool read_shape(Transcript *transcript, const Json *json, const ShapeRule *shape);
extern const ShapeRule shape_call[], shape_message[];

/* emit.c */

/* Starts the next turn. `agent` names the speaker, if the transcript does. */
void emit_turn(Transcript *transcript, const Json *agent);
/* The agent's directory from now on. The first is also the workspace, as is that of a new
 * `session`, in files that were joined. */
void emit_directory(Transcript *transcript, Str directory, const Json *session);
void emit_step(Transcript *transcript, const Step *step, Str tool);
void emit_code(Transcript *transcript, Language language, Excerpt code, Str tool);
/* Reports that what is at `json` could not be read. */
void emit_problem(Transcript *transcript, const Json *json, Str problem);
void emit_tool(Transcript *transcript, Str name, const Json *arguments);
/* What the model said: its fences, and the calls that it wrote out. */
void emit_text(Transcript *transcript, const Json *string);
/* Calls written as JSON in `text`: one, or a list. */
void emit_encoded_calls(Transcript *transcript, const Excerpt *text);
/* Remembers for the conversation that `text` was met as a `kind`. True if it had been before. */
bool is_met_again(Transcript *transcript, Str kind, Str text);
bool was_judged(const Transcript *transcript, Str code);

/* tagged_calls.c: tool calls that a model wrote into its text, in tags. */
void emit_tagged_calls(Transcript *transcript, const Excerpt *text);

/* sweep.c */

typedef enum {
    SWEEP_RECORD, /* any call, and any code */
    SWEEP_VALUES, /* arguments or an answer: known tools, commands, and what would be stopped */
    SWEEP_CALLS,  /* only calls of known tools */
} SweepKind;

/* Notes that a reader has dealt with all of `json`. */
void take(Transcript *transcript, const Json *json);
/* Reports what is left of `json`, given what was taken since `taken.count` was `mark`. */
void sweep(Transcript *transcript, const Json *json, size_t mark, SweepKind kind);
/* The same for the JSON in `text`, if that is what it is. */
bool sweep_encoded(Transcript *transcript, const Excerpt *text, SweepKind kind);
