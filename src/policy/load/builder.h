/* A policy while files are being applied to it. Each function here fails through the loader. */
#pragma once

#include "policy/tables.h"

typedef enum {
    TRUST_BUILT_IN,
    TRUST_FULL,
    TRUST_NONE, /* may only tighten: a project's file, or any file above the machine's */
} Trust;

typedef struct {
    const Node *name, *entries;
} ListChange;

typedef struct {
    Loader loader;
    Policy *policy;
    Platform platform;    /* that the lists and tests of the file in hand are for, if only one */
    Trust trust;          /* of the file in hand */
    IgnoredParts ignored; /* in its layer */
    size_t own_rules;     /* how many of policy->rules come before the built-in ones */
    size_t rules_below;   /* of those, how many earlier layers added */
    LayerKind layer;      /* of the file in hand */
    bool may_waive; /* by itself the layer is trusted, even if the machine's policy binds it */
    Str directory;  /* that the policy is for */
    VEC(const Node *) project_exceptions; /* the user's, which wait for the project's rules */
    VEC(ListChange) list_changes;
    Str home; /* for `~` in settings */
    const char *(*validate_query)(Arena *, Language, Str query, size_t *offset);
} Builder;

/* layer.c */

/* The keys that a policy file may have, and those of a file of rules. */
extern const char policy_file_keys[], rule_file_keys[];
/* Checks `version`, and then that the file has only `keys`. */
void layer_check(Loader *loader, const Node *file, const char *keys);
/* Applies files that belong together, so that one may use what another defines. It leaves their
 * `extends` and `include` to the caller. */
void layer_apply(Builder *builder, const Node *const *files, size_t count);
/* Whether the file in hand may loosen the policy. If not, notes that `what` was ignored. */
bool builder_may_loosen(Builder *builder, const Node *node, const char *what, ...) PRINTF_LIKE(3);
/* The `platform` of a file or a test, or else `usual`. */
Platform platform_load(Loader *loader, const Node *node, Platform usual);
void builder_record(Builder *builder, const Node *node, Str key, Str value);
void provenance_set(Arena *arena, Provenances *records, Provenance record);
/* A copy of a preset that can be changed. */
Policy *policy_copy(Arena *arena, const Policy *preset);

/* pattern.c */

/* A literal, a glob or a network. */
Pattern pattern_from_text(Arena *arena, Str text);
Pattern pattern_load(Builder *builder, const Node *node);
/* Appends one pattern or a sequence of them. */
void patterns_load(Builder *builder, const Node *node, Patterns *patterns);

/* entries.c */

typedef enum { ENTRY_TEXT, ENTRY_PATH, ENTRY_PROGRAM, ENTRY_HOST } EntryKind;
/* What a test's patterns are matched against. */
EntryKind entry_kind(const Condition *condition, const Test *test);
/* Fails on an entry that nothing of that kind could match as its author meant. */
void entries_check(Loader *loader, const Node *entries, EntryKind kind);

/* lists.c */

/* Fails if there is none, suggesting a list or one of the `others`, which each end in a space. */
List *list_find(Builder *builder, const Node *at, Str name, const char *others);
/* Lists are declared first, so that their order does not matter. */
void lists_declare(Builder *builder, const Node *lists);
void lists_apply(Builder *builder, const Node *lists);
/* Fails if a change has made a cycle, or any list too long. */
void lists_check_size(Builder *builder, const Node *at, const Patterns *changed);
/* Once every layer is applied: checks what was put in each list against what it is used for. */
void lists_check_use(Builder *builder);
/* Fails if the model consults a list that does not exist. */
void lists_check_model(Builder *builder, const Node *node, const Model *model);

/* allow_list.c: `only: {programs, imports, hosts}` */

void allow_lists_apply(Builder *builder, const Node *only);

/* condition.c */

/* `kinds` is what a condition without `effect` is about; if it is 0, `effect` is required. */
Conditions conditions_load(Builder *builder, const Node *node, unsigned kinds);
unsigned conditions_kinds(const Conditions *conditions);

/* rule.c */

void rule_load(Builder *builder, const Node *node);
/* Fails, with a suggestion, if `id` names no rule. */
RuleUse *rule_find(Builder *builder, const Node *id);
Action action_load(Loader *loader, const Node *node);
/* `rule` is empty for a model's tests. */
void samples_load(Builder *builder, const Node *tests, Str rule);

/* exception.c */

void exception_load(Builder *builder, const Node *node);
/* Once every layer is applied: loads those that are for this project. */
void exceptions_finish(Builder *builder);

/* settings.c: `mode`, `doubt`, `sandbox`, `log` and `tools` */

void settings_apply(Builder *builder, const Node *file);
Str path_load(Builder *builder, const Node *node);
