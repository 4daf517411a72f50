/* A loaded policy: rules, models, lists and settings. Immutable, so threads may share it. */
#pragma once

#include "base/source.h"
#include "effect/verdict.h"
#include "policy/models/models.h"
#include "value/path.h"

#define MACHINE_POLICY "/etc/stile/policy.yaml"

enum { RUN_LIMIT_COUNT = 11 };

/* Zero, here and below, stands for the default. */
typedef union {
    struct {
        uint64_t milliseconds;      /* `seconds`: wall clock */
        uint64_t task_milliseconds; /* `task_seconds`: all the runs of one task together */
        uint64_t cpu_milliseconds;  /* `cpu_seconds` */
        uint64_t cores, memory, processes, disk, open_files, output;
        uint64_t artifacts, artifact_bytes;
    };
    uint64_t all[RUN_LIMIT_COUNT];
} RunLimits;

typedef enum { QUANTITY_COUNT, QUANTITY_SIZE, QUANTITY_DURATION } Quantity;

/* How a policy writes each, in the same order. */
extern const struct RunLimitKey {
    const char *key;
    Quantity quantity;
} run_limit_keys[RUN_LIMIT_COUNT];

/* The defaults that an untrusted project may go below. Zero here is no limit. */
extern const RunLimits default_run_limits;

typedef struct {
    StrVec hosts, read, env; /* grants: HOST[:PORT], folders, variable names */
    Str write;               /* a folder to use as the workspace */
    Str rootfs, python;
    bool noexec_tmp;
    RunLimits limits;

    /* These come from one run, and no policy sets them. */
    StrVec inputs; /* files to put into a fresh workspace */
    Str project;   /* the folder to start in; `write` is then its work tree, at its real path */
    const Policy *policy; /* whose lists say what is kept in `write`; NULL for the default */
    Str log;              /* which is kept too */
} SandboxSettings;

typedef struct {
    Str path;
    uint64_t rotate_bytes; /* `rotate` */
    uint64_t keep;         /* how many rotated files; 0 keeps all */
    bool optional;         /* `required: false`: run even if the log cannot be written */
    bool allowed;          /* record allowed calls too */
} LogSettings;

/* `tools: {my_shell: {language: bash, argument: cmd}}`, for transcripts and hooks. */
typedef struct {
    Str name, argument;
    Language language;
} ToolMapping;

typedef struct {
    Str name;     /* of the preset at the bottom */
    Str hash;     /* SHA-256, in hexadecimal, of all that went into the policy */
    bool observe; /* `mode: observe`: record what would be stopped, and stop nothing */
    SandboxSettings sandbox;
    LogSettings log;
    VEC(ToolMapping) tools;
    StrVec files;   /* every file that was loaded, canonical */
    StrVec notices; /* for the user: what an untrusted file asked for in vain */
} PolicySettings;

typedef struct {
    Str choice;    /* a preset or a file; empty to discover the user's and the project's */
    Str directory; /* where the search for the project's stile.yaml starts */
    /* query_validate(), which lives on a later layer. */
    const char *(*validate_query)(Arena *, Language, Str query, size_t *offset);
    Str assume_trusted; /* a project's file, to see what trusting it would do */
} PolicyRequest;

/* A preset, which costs nothing to load; NULL if there is no such name. */
const Policy *policy_preset(Str name);
/* The policy lives in `arena`. On a bad one, or if memory runs out, returns NULL and sets `*error`
 * ("file:line:column: cause"). Never jumps. */
const Policy *policy_load(Arena *arena, const PolicyRequest *request, Str *error);

const PolicySettings *policy_settings(const Policy *policy);
/* Whether a user may waive a stop by this rule. */
bool policy_lets_waive(const Policy *policy, Str rule);
/* Users' models come before built-in ones. NULL if there is none. */
const Model *policy_model(const Policy *policy, ModelKind kind, Str name);

/* Whether text, or a canonical path, surely matches an entry of a named list. A list that does not
 * exist matches nothing. */
bool policy_list_has(const Policy *policy, Arena *arena, Str list, Str text);
bool policy_list_has_path(const Policy *policy, Arena *arena, Str list, Str path,
                          const Place *place);

/* A canonical path in its usual spelling: by the list `same-places`, and in the case of the place's
 * own folders where case does not matter. */
Str policy_respell(const Policy *policy, Arena *arena, const Place *place, Str path);
/* What the platform sets a variable to, in its own spelling; or empty. */
Str policy_known_variable(const Policy *policy, Arena *arena, const Place *place, Platform platform,
                          Str name);

/* A size such as `512M`, `512MB` or `1.5GiB`; units count in 1024s. */
bool parse_size(Str text, uint64_t *bytes);
/* Seconds, perhaps with a fraction or a unit: `0.5`, `90s`, `2m`. */
bool parse_duration(Str text, uint64_t *milliseconds);
