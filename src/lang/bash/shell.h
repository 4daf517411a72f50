/* One running shell: what the parts of the interpreter share. */
#pragma once

#include "base/limits.h"
#include "lang/bash/state.h"
#include "model/nested.h"
#include "syntax/bash/bash.h"

typedef struct Descriptor Descriptor;
typedef struct Frame Frame;
typedef struct Function Function;
typedef struct Loop Loop;
typedef struct Scope Scope;

/* A `>(…)` that has yet to be given what was written to it. */
typedef struct {
    Str path;
    const ShNode *body;
} Consumer;

struct Shell {
    Analysis *analysis;
    Arena *arena;
    Budget *budget;
    Process process;      /* as it was started, but for `trace`; see shell_process() */
    const Script *script; /* whose nodes are being run */
    const Script *main;   /* the one that the shell was started with */
    const Value *name;    /* $0, if the caller gave one */
    ShDialect dialect;
    bool reads_last_word; /* the script mentions `$_`, so that is worth keeping */
    bool may_be_dash;     /* it was started as `sh` */
    State state;

    Scope *scope;     /* the innermost subshell, or the script */
    Frame *frame;     /* the innermost function call, or NULL */
    Loop *loop;       /* what `break` leaves, or NULL */
    Outcome *returns; /* where `return` joins its state, or NULL */
    VEC(Function *) defined;
    const Table *definitions; /* the same, by node */

    Descriptor *capture; /* the descriptor whose text is State.output, or NULL */
    VEC(Consumer) consumers;
    unsigned substitutions; /* process substitutions that are open */
    unsigned serial;        /* tells descriptors apart */

    unsigned testing;  /* conditions that enclose this point; `set -e` is idle within */
    unsigned forks;    /* pipelines and background jobs that enclose it */
    unsigned sourcing; /* `source` commands that enclose it */
    size_t decisions;  /* conditions evaluated so far */

    unsigned loop_depth;
    size_t rounds;       /* of the enclosing unrolled loops, multiplied */
    bool summarising;    /* one pass over a loop stands for all its rounds */
    const Table *heads;  /* what deeply nested loops have settled on, by node */
    const Table *listed; /* variables that hold, or derive from, an entry of a listing */
    size_t listed_uses;  /* how often one of those has been read */
    size_t filters;      /* how many tests have been made that could tell entries apart */
};

static inline Site site_of(const Shell *shell, Span span)
{
    return (Site){shell->script->source, span};
}

static inline const Value *shell_text(const Shell *shell, Str text)
{
    return value_text(shell->arena, text);
}

static inline const Value *shell_hole(const Shell *shell, char mark)
{
    return value_hole(shell->arena, mark, (Taint){0});
}

/* shell.c */

/* What a command that started now would inherit. */
Process shell_process(Shell *shell);
const Value *shell_integer(Shell *shell, int64_t number);
const Value *shell_pointer(Shell *shell, void *pointer);
const Value *shell_vacant(Shell *shell);
/* Marks a value as likely rather than certain. */
const Value *shell_assumed(Shell *shell, const Value *value);
/* A value as the world outside the shell sees it: text, without HOLE_VACANT. */
const Value *shell_export(Shell *shell, const Value *value);
Str text_without_vacancy(Shell *shell, Str text);
bool text_is_mark(Str text, char mark);
/* Applies `map` to each text of a value, inside arrays too. */
typedef const Value *TextMap(Shell *shell, const Value *one, Str text, const void *context);
const Value *shell_map(Shell *shell, const Value *value, TextMap *map, const void *context);
/* A word that is one piece of unquoted text. */
bool word_is_plain(const ShWord *word, Str *text);
/* A table key that stands for the node. */
Str node_key(Shell *shell, const ShNode *node);

/* flow.c */

/* Each of the run_ functions starts from `shell->state`, and leaves that undefined. */
Outcome run_node(Shell *shell, const ShNode *node);
/* Runs a node whose status decides what runs next. */
Outcome run_condition(Shell *shell, const ShNode *node);

/* loops.c */

Outcome run_while(Shell *shell, const ShNode *node);
Outcome run_for(Shell *shell, const ShNode *node);
Outcome run_for_arithmetic(Shell *shell, const ShNode *node);
/* `break` or `continue`. */
Outcome loop_jump(Shell *shell, int64_t levels, bool is_break);

/* subshell.c */

typedef Outcome Runner(Shell *shell, const ShNode *node);
/* Runs `node` by way of `runner` in a shell of its own, then that shell's traps. */
Outcome run_scope(Shell *shell, Runner *runner, const ShNode *node);
/* The same, and discards all that it changes but its output. */
Outcome run_subshell(Shell *shell, Runner *runner, const ShNode *node);
Outcome run_pipeline(Shell *shell, const ShNode *node);
/* The output of a subshell. `input` is NULL to inherit it. */
const Value *subshell_output(Shell *shell, const ShNode *node, const Value *input);
const Value *substitute_command(Shell *shell, const ShNode *body);
const Value *substitute_process(Shell *shell, const ShPart *part);
/* Runs the consumers from index `first` on. */
void consumers_run(Shell *shell, size_t first);
Outcome scope_exit(Shell *shell, Truth success);
void trap_add(Shell *shell, Site site, const Value *code);

/* bash.c */

/* Runs one of the scripts in this shell; or, if `partial`, perhaps code that we cannot see. */
Outcome run_scripts(Shell *shell, Site site, Scripts scripts, bool partial);
/* For `eval`, traps and aliases. */
Outcome run_code(Shell *shell, Site site, Str via, const Value *code);
/* A script for text that bash parses at run time, which came from `value`. */
const Script *script_derived(Shell *shell, Site site, Str text, const Value *value);
void report_gaps(Shell *shell, const ShProgram *program);
