/* Running an awk program over partly known text. There is no tree: its tokens are carried out as
 * they are read, and code that is not reached is only read.
 *
 * A value is text or an integer. A variable that is not set is None, and an array is a dictionary
 * whose keys are text. */
#pragma once

#include "commands/awk/tokens.h"
#include "commands/commands.h"

/* What an expression gives, before it is read or assigned to. */
typedef struct {
    enum { AWK_FIELD, AWK_VARIABLE, AWK_ELEMENT, AWK_VALUE, AWK_PATTERN } kind;
    Str name;           /* of a variable or an array, or of the variable in `$NF` */
    const Value *value; /* also a subscript or a field's number */
} AwkOperand;

#define AWK_RECORD ((AwkOperand){AWK_FIELD})

typedef struct {
    Values values;
    VEC(AwkOperand) operands; /* that they were read from */
} AwkArguments;

/* A rule or a function. */
typedef struct {
    Str name;          /* BEGIN, END, the function's, or empty */
    StrVec parameters; /* each as `function.name` */
    Str in_range;      /* for `first, last`: a variable that says whether it is on */
    const AwkToken *start;
} AwkItem;

typedef struct {
    const Table *variables;
    bool reached;
} AwkState;

/* In the order of their keywords in statement.c. */
typedef enum { JUMP_BREAK, JUMP_CONTINUE, JUMP_RETURN, JUMP_EXIT, JUMP_NEXT, JUMP_KINDS } AwkJump;

/* What has been printed to one place. */
typedef struct {
    Str op; /* `>`, `>>`, `|`, or empty for standard output */
    const Value *target;
    Buf text;
    Taint taint;
    bool unsure; /* some of the known text may not have been printed */
} AwkStream;

typedef struct {
    ModelFrame *frame;
    Arena *arena;
    Budget *budget;
    AwkCursor code;
    Taint code_taint, input_taint;
    VEC(AwkItem) items;
    bool is_checked;                 /* it has all been read once, so blocks can be leapt over */
    bool in_print;                   /* where `>` and `|` redirect */
    const AwkItem *function;         /* that is running, or NULL */
    AwkState now, jumps[JUMP_KINDS]; /* the states that wait where each jump leads */
    const Value *returned, *none, *number;
    unsigned unsure;     /* within arms that may not run */
    unsigned repeated;   /* within code that runs any number of times */
    unsigned rehearsing; /* within rounds that only find out what changes; nothing is printed */
    unsigned calls;
    size_t fuel;            /* operands left, after which nothing is followed round by round */
    bool skips_records;     /* `getline` has taken some */
    VEC(AwkStream) streams; /* standard output is the first */
} Awk;

/* statement.c */
/* Reads the whole program without running it, and lists its items. */
void awk_check(Awk *awk);
void awk_statement(Awk *awk);
/* Runs the items with this name. */
void awk_run_items(Awk *awk, Str name);

/* expression.c */
const Value *awk_expression(Awk *awk);
AwkOperand awk_operand(Awk *awk);
/* The expressions of `print` or `printf`, with or without parentheses. */
Values awk_printed(Awk *awk);

/* flow.c */
/* Goes into the first of two arms. awk_other_arm() goes into the second, if there is one. */
typedef struct {
    AwkState waiting;
    bool unsure;
} AwkFork;

AwkFork awk_fork(Awk *awk, Truth truth);
void awk_other_arm(Awk *awk, AwkFork *fork);
void awk_rejoin(Awk *awk, AwkFork fork);
AwkState awk_either(Awk *awk, AwkState a, AwkState b);
/* Goes on from here and from wherever this jump was taken. */
void awk_land(Awk *awk, AwkJump jump);

/* One round of a loop or, with no `body`, of the rules. Any part may be absent. */
typedef struct {
    const AwkToken *body, *test, *step;
    bool body_is_first;
    Str array; /* of `for (target in array)` */
    AwkOperand target;
    const Value *value; /* what `target` is set to */
} AwkRound;

void awk_run_once(Awk *awk, const AwkRound *round);
/* Any number of rounds, none included. */
void awk_repeat(Awk *awk, const AwkRound *round);
void awk_loop(Awk *awk, AwkRound round);
const Value *awk_call(Awk *awk, const AwkItem *function, AwkArguments arguments);

/* variables.c */
const Value *awk_get(const Awk *awk, Str name);
void awk_set(Awk *awk, Str name, const Value *value);
const Value *awk_load(Awk *awk, AwkOperand operand);
/* NULL deletes. */
void awk_store(Awk *awk, AwkOperand target, const Value *value);
const Items *awk_array(const Awk *awk, Str name);
Truth awk_has_key(const Awk *awk, const Items *array, const Value *key);
/* The lists of fields that the text may have. One that cannot be wholly told has a rest. */
const Value *awk_split(Awk *awk, const Value *text, const Value *separator);
const Value *awk_count(const Awk *awk, const Value *lists);
/* With the variable `separator` between them. */
const Value *awk_joined(const Awk *awk, Values parts, Str separator);

/* operations.c */
const Value *awk_number(const Awk *awk, int64_t number);
/* A field or a setting: a number if it plainly is one, else text. It has the taint of `like`. */
const Value *awk_input(Arena *arena, const Value *like, Str text);
bool awk_integer(const Value *value, int64_t *number);
const Value *awk_of_truth(const Awk *awk, Truth truth);
Truth awk_truth(const Awk *awk, const Value *value);
/* An empty `op` concatenates. */
const Value *awk_operate(Awk *awk, Str op, const Value *left, const Value *right);
const Value *awk_call_built_in(Awk *awk, Str name, AwkArguments arguments);

/* streams.c */
/* `target` is NULL for standard output. */
void awk_print(Awk *awk, Str op, const Value *target, const Value *text);
const Value *awk_stream_text(const Awk *awk, AwkStream *stream);
/* Writes the files and runs the commands that have been printed to. */
void awk_flush(Awk *awk);
/* Runs a command, whose output becomes ours. `input` may be NULL. */
void awk_system(Awk *awk, const Value *command, const Value *input);
/* From a command, a file or, if `source` is NULL, the main input. */
void awk_getline(Awk *awk, AwkOperand target, const Value *source, bool is_command);
