/* The abstract machine that both interpreters drive: the effects so far, the files that the code
 * has made, and the process that each command runs in. */
#pragma once

#include "base/budget.h"
#include "disk/disk.h"
#include "effect/effect.h"
#include "policy/models/grammars.h"
#include "policy/policy.h"
#include "value/table.h"

typedef struct Analysis Analysis;
typedef struct ModelFrame ModelFrame;

/* What a child inherits. Copy it to start one. */
typedef struct {
    const Value *cwd;         /* canonical texts */
    const Table *environment; /* only what the code has set; see environment_get() */
    const Value *input;       /* standard input; NULL if it is the caller's */
    bool privileged, remote;
    Guess guessed;
    Language from;      /* the language that is being interpreted */
    const Trace *trace; /* interpreters push their function calls here */
    Str via;
    Platform platform; /* set for a Windows program that WSL starts; see process_platform() */
} Process;

/* Code for an interpreter. */
typedef struct {
    Language language; /* one that is interpreted */
    const Source *source;
    Taint taint;      /* of the text. Its holes carry this, and so do its literals if decoded. */
    Values arguments; /* $1… or sys.argv[1:] */
    bool arguments_known; /* false at the top, where they are `input` holes */
    /* For a persistent shell or a notebook: where the interpreter keeps its variables, in the
     * analysis's arena. It starts as NULL. NULL itself if nothing persists. */
    void **memory;
    const Value *name; /* $0, as `sh -c CODE NAME` gives it; or NULL */
    /* It was interrupted or raised somewhere, so what `memory` and the process keep must be the
     * join of the states at its start and after each of its commands or statements. */
    bool may_stop;
} Script;

/* Interprets the script and returns its standard output. `process` is left as the script ends. */
typedef const Value *Interpreter(Analysis *analysis, Process *process, const Script *script);

/* Reads text by the grammar of a command; see commands/commands.h. */
typedef Values GrammarReader(ModelFrame *frame, Grammar grammar, Values input, Values arguments);

/* A literal that a model says is a secret. */
typedef struct {
    Str text;
    Site used, written;
} NotedSecret;

struct Analysis {
    Arena *arena;
    Budget *budget;
    const Policy *policy;
    Place place;
    Disk *disk;             /* NULL if the caller shows none */
    Interpreter *interpret; /* dispatches on the language */
    GrammarReader *read_grammar;
    Effects effects;
    VEC(Script) scripts;        /* all the code that was analysed, for rules on the source */
    const Table *files, *links; /* see model/files.h */
    /* Interpreters raise this while in code that may not run (a branch, a loop, a body that was
     * never called), so that a write there does not make us forget what the file held before. */
    unsigned uncertain;
    unsigned nesting;
    struct Journal *journal; /* see model/work/work.h */
    /* Set in a trial, where interpreters take what models give for sure, to follow a test. */
    struct WorkTrial *trial;
    const Table *regexes; /* models' patterns, compiled on first use */
    VEC(NotedSecret) secrets;
};

/* An effect of this kind that carries the process's context, already recorded. Fill in the rest. */
Effect *emit(Analysis *analysis, const Process *process, Site site, EffectKind kind);
/* `kind` is "syntax", "budget" or "language". */
void emit_gap(Analysis *analysis, const Process *process, Site site, const char *kind, Str cause);
/* `target` may be NULL. */
void emit_action(Analysis *analysis, const Process *process, Site site, Str name,
                 const Value *target);
/* `address` is a URL or a host; `port` and `sent` may be NULL. Returns what comes back. */
const Value *emit_connect(Analysis *analysis, const Process *process, Site site,
                          const Value *address, const Value *port, const Value *sent);

/* A variable's value: what the code set, else what we know ($HOME, $PWD, $TMPDIR), else a hole,
 * which is tainted if the name is that of a well-known key. An unset one is None. */
const Value *environment_get(Analysis *analysis, const Process *process, Str name);
/* Records a `setenv` too. None unsets. */
void environment_set(Analysis *analysis, Process *process, Site site, Str name, const Value *value);
/* All of it, as a secret hole. */
const Value *environment_whole(Analysis *analysis);

/* Whose paths and variables the process has. Another machine is taken for Linux. */
static inline Platform process_platform(const Analysis *analysis, const Process *process)
{
    return process->platform ? process->platform
           : process->remote ? PLATFORM_LINUX
                             : analysis->place.platform;
}

/* Whether one of the policy's named lists has the text, or the canonical path. */
bool analysis_lists(const Analysis *analysis, const char *list, Str text);
bool analysis_lists_path(const Analysis *analysis, const char *list, Str path);

/* Standard input, or an `input` hole. */
const Value *process_input(Analysis *analysis, const Process *process);
void process_chdir(Analysis *analysis, Process *process, const Value *path);
