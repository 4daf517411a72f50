/* Running an awk program over partly known text. Every value is text, as awk's can be read; a
 * variable that is not set is None, and an array is a dictionary. */
#pragma once

#include "commands/awk/syntax.h"
#include "commands/commands.h"

typedef struct {
    const Table *variables; /* the record is `$0` */
    bool reached;
} AwkState;

typedef enum { JUMP_BREAK, JUMP_CONTINUE, JUMP_RETURN, JUMP_NEXT, JUMP_EXIT, JUMP_KINDS } AwkJump;

/* What has been printed to one place. */
typedef struct {
    Str op; /* as in AWK_PRINT */
    const Value *target;
    Buf text;
    Taint taint;
    bool unsure; /* some of the known text may not have been printed */
} AwkStream;

typedef struct {
    ModelFrame *frame;
    Arena *arena;
    const AwkProgram *program;
    AwkState now, jumps[JUMP_KINDS]; /* the states that wait where each jump leads */
    const Value *returned;
    unsigned unsure;     /* within arms that may not run */
    unsigned repeated;   /* within code that runs any number of times */
    unsigned rehearsing; /* within rounds that only find out what changes; nothing is printed */
    unsigned calls;
    size_t fuel; /* nodes left, after which nothing is followed round by round */
    Taint code_taint, input_taint;
    bool skips_records;     /* `getline` has taken some */
    VEC(AwkStream) streams; /* standard output is the first */
} Awk;

/* run.c */
const Value *awk_evaluate(Awk *awk, const AwkNode *node);
/* Runs `body` any number of times, each with `target` set to `value` first. */
void awk_repeat(Awk *awk, const AwkNode *target, const Value *value, const AwkNode *body,
                AwkJump again);
/* Goes on from here and from wherever this jump was taken. */
void awk_land(Awk *awk, AwkJump jump);

/* variables.c */
const Value *awk_get(const Awk *awk, Str name);
void awk_set(Awk *awk, Str name, const Value *value);
/* A variable, an element or a field; NULL is the record. */
const Value *awk_load(Awk *awk, const AwkNode *target);
void awk_store(Awk *awk, const AwkNode *target, const Value *value);
const Items *awk_array(const Awk *awk, Str name);
Truth awk_has_key(const Awk *awk, const Items *array, const Value *key);
/* `text` with the taint of its first field: what precedes the `=` of a secret is only its name. */
const Value *awk_first_field(const Awk *awk, const Value *text, const Value *separator);
/* False if they cannot be told. */
bool awk_split(const Awk *awk, Str text, const Value *separator, StrVec *fields);

/* operations.c */
const Value *awk_number(const Awk *awk, int64_t number);
const Value *awk_unknown_number(const Awk *awk);
const Value *awk_of_truth(const Awk *awk, Truth truth);
Truth awk_truth(const Awk *awk, const Value *value);
bool awk_integer(Str text, int64_t *number);
const Value *awk_operate(Awk *awk, Str op, const Value *left, const Value *right);
/* An operand or argument, where a regular expression stands for itself and not for a match. */
const Value *awk_pattern(Awk *awk, const AwkNode *node);
const Value *awk_call_built_in(Awk *awk, const AwkNode *call);

/* streams.c */
void awk_print(Awk *awk, Str op, const Value *target, const Value *text);
/* Writes the files and runs the commands that have been printed to. */
void awk_flush(Awk *awk);
/* Returns what the command prints. `input` may be NULL. */
const Value *awk_shell(Awk *awk, const Value *command, const Value *input);
const Value *awk_getline(Awk *awk, const AwkNode *node);
const Value *awk_stream_text(const Awk *awk, AwkStream *stream);
