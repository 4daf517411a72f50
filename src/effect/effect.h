/* What code would do: the vocabulary that interpreters speak and the judge hears. A value with
 * several alternatives gives one effect for each, so every field here but `args` is one text,
 * perhaps with holes and globs. */
#pragma once

#include "value/platform.h"
#include "value/value.h"

typedef enum {
    EFFECT_EXEC,    /* name: the program's base name; args: the whole argv */
    EFFECT_READ,    /* path, recursive, listing */
    EFFECT_WRITE,   /* path, recursive; taint: of what is written */
    EFFECT_DELETE,  /* path, recursive */
    EFFECT_CHMOD,   /* path, recursive; owners and attributes too */
    EFFECT_CONNECT, /* host, port, text: the URL; or path: a Unix socket. taint: of what is sent */
    EFFECT_LISTEN,  /* host, port */
    EFFECT_EVAL,    /* name: the language; text: the code; resolved; taint: of the code */
    EFFECT_IMPORT,  /* name */
    EFFECT_CALL,    /* name: qualified; args: the positional ones; keywords */
    EFFECT_SETENV,  /* name; text: the value */
    EFFECT_ACTION,  /* name, such as git.force-push; text: its target; taint: of the target */
    EFFECT_GAP,     /* name: syntax, budget or language; text: the cause */
} EffectKind;

enum { EFFECT_KINDS = EFFECT_GAP + 1 };

/* How far an effect rests on reading the arguments of a program, or an option, that has no model.
 */
typedef enum {
    GUESS_NONE,
    GUESS_LIKELY,   /* `wrapper run -- COMMAND`: all that would be stopped asks */
    GUESS_POSSIBLE, /* what would surely be stopped asks, but not gaps or other doubt */
    GUESS_REMOTE,   /* what would surely be denied asks */
} Guess;

/* The calls of the code's own functions that led to an effect, innermost first. */
typedef struct Trace {
    Site call;
    const struct Trace *caller;
} Trace;

typedef struct {
    Str name;
    const Value *value;
} Keyword;

typedef struct {
    EffectKind kind;
    Str name, text;
    Str path;       /* canonical */
    Str host, port; /* canonical */
    const Value *const *args;
    size_t arg_count;
    const Keyword *keywords;
    size_t keyword_count;
    Taint taint; /* for exec, that of the program's name or of the file that is run */

    Str work; /* with `unsaved`: what would be lost, in words */

    bool unsaved; /* the disk shows that it destroys work that git has no copy of */
    bool is_new;  /* the disk shows that it touches nothing that was there before the code ran */
    bool recursive;
    bool listing;  /* a read of names only, not of contents */
    bool resolved; /* the code that is evaluated was known, and was analysed in turn */
    bool privileged;
    bool remote; /* on another machine or in a container, whose workspace is unknown */
    Guess guessed;
    Platform platform; /* whose users' spelling `path` is shown in */

    Language from; /* the family of the language of the code at `site` */
    Str via;       /* the command or call that causes it */
    Site site;
    Site origin; /* where its main value came from, if known */
    const Trace *trace;
} Effect;

typedef VEC(const Effect *) Effects;

const char *effect_kind_name(EffectKind kind);
