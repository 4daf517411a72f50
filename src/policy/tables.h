/* What a policy is made of. The built-in parts are constants that src/compile writes at build time;
 * a user's policy starts as a copy of a preset. */
#pragma once

#include "base/sha256.h"
#include "disk/disk.h"
#include "effect/effect.h"
#include "policy/policy.h"

typedef enum {
    PATTERN_LITERAL,
    PATTERN_GLOB,
    PATTERN_NETWORK, /* 10.0.0.0/8 */
    PATTERN_REGEX,
    PATTERN_LIST,
} PatternKind;

/* Where a pattern starts when it is read as a path. */
typedef enum {
    BASE_ROOT,
    BASE_HOME,
    BASE_WORKSPACE,
    BASE_TMPDIR,
    BASE_ANYWHERE,
} PathBase;

/* Lists have no type, so a pattern is ready to be read either as text or as a path. */
typedef struct {
    Str text;
    Str path; /* what follows `base` */
    PatternKind kind;
    PathBase base;
    uint32_t list;     /* for PATTERN_LIST: an index into Policy.lists */
    bool excludes;     /* written with `!` */
    uint32_t letters;  /* those that a match must have, as letters_in() gives them */
    Platform platform; /* the only one that it counts on, if any */
} Pattern;

typedef VEC(Pattern) Patterns;

typedef struct {
    Str name;
    Patterns patterns;
    Str origin;           /* the last place that changed it; empty for a built-in list as shipped */
    const Node *declared; /* the name where a file introduces it; NULL once it is built in */
    bool tightens;        /* a longer list can only stop more, even where models consult it */
    bool consulted;       /* by a user's model, to who knows what end */
} List;

/* In the order in which they are tested: the cheap ones first. */
typedef enum {
    FACET_RECURSIVE,
    FACET_UNSAVED,
    FACET_NEW,
    FACET_LISTING,
    FACET_RESOLVED,
    FACET_PRIVILEGED,
    FACET_REMOTE,
    FACET_TAINT,
    FACET_FROM,
    FACET_NAME,
    FACET_VIA,
    FACET_PORT,
    FACET_HOST,
    FACET_PATH,
    FACET_TEXT,
    FACET_WORK,
    FACET_ARGS,
    FACET_KEYWORDS,
} Facet;

typedef enum {
    TEST_PLAIN,
    TEST_INSIDE,
    TEST_COVERS,
    TEST_OUTSIDE,
    TEST_CONTAINS,
    TEST_STARTS,
    TEST_TRUE, /* a keyword argument, by the rules of its language */
    TEST_FALSE,
} TestKind;

typedef struct {
    Facet field;
    TestKind kind;
    bool negated;
    unsigned taint;    /* for FACET_TAINT */
    unsigned position; /* for TEST_STARTS: which argument */
    Str keyword;       /* for FACET_KEYWORDS */
    Patterns patterns;
} Test;

#define KIND_BIT(kind) (1U << (kind))

typedef struct {
    unsigned kinds; /* KIND_BIT of each effect that it is about */
    VEC(Test) tests;
} Condition;

typedef VEC(Condition) Conditions;

/* What only people read, kept out of the pages that a check touches. */
typedef struct {
    Str origin, description;
    Str definition; /* the keys that say what it matches, as YAML */
} RuleNotes;

typedef struct {
    Str id, message, advice;
    Conditions match, unless;
    Str query, pattern; /* a rule on the source has one of these, and no `match` */
    Language language;  /* of that source; LANG_UNKNOWN for any */
    Action action, maybe;
    bool doubt;
    const RuleNotes *notes;
} Rule;

/* A rule as one policy sets it. */
typedef struct {
    const Rule *rule;
    Action action;
    Str set_by;    /* what changed the action, if anything did */
    bool on_trial; /* what it would stop is only logged */
} RuleUse;

typedef struct {
    Str rule, reason, origin;
    Str expires, definition; /* for `policy show` */
    Conditions match;
    int64_t until; /* the first second at which it no longer applies */
} Exception;

/* One of the `tests` of a rule or a model. */
typedef struct {
    Str rule; /* empty for a model's */
    Str code, origin;
    Language language;
    Action expected; /* ACTION_OFF for `allow` */
    Platform platform;
    bool has_files;
    StatedDisk files;
} Sample;

typedef VEC(Sample) Samples;

/* Where a setting came from, for `policy show`. */
typedef struct {
    Str key, value, origin;
} Provenance;

typedef VEC(Provenance) Provenances;

/* Something that an untrusted file asked for in vain. */
typedef struct {
    Str origin, what;
} Ignored;

typedef VEC(Ignored) IgnoredParts;

typedef enum { LAYER_CHOSEN, LAYER_MACHINE, LAYER_USER, LAYER_PROJECT } LayerKind;

typedef struct {
    Str path;
    LayerKind kind;
    bool trusted;
    Digest digest; /* of the file and all that it takes in */
    IgnoredParts ignored;
} LayerUse;

enum { SOURCE_RULES = EFFECT_KINDS };

struct Policy {
    PolicySettings settings;
    VEC(RuleUse) rules; /* users' first */
    /* For each kind of effect, and then for source text: the rules that are on, in order. */
    VEC(uint32_t) index[SOURCE_RULES + 1];
    VEC(List) lists;
    VEC(Exception) exceptions;
    Action doubt; /* what doubt does; ACTION_OFF leaves it to each rule */
    bool has_untrusted_layer, has_machine_layer;
    StrVec waivable; /* globs of the rules that the machine's policy lets users waive */
    ModelEntries models, built_in_models;
    Samples samples; /* of users' rules and models */
    Provenances provenance, model_origins;
    VEC(LayerUse) layers;
};

/* Written by src/compile, from the most lenient preset to the strictest. */
extern const Policy built_in_presets[];
extern const size_t built_in_preset_count;
extern const Samples built_in_samples;
/* Separated by spaces. */
Str preset_names(Arena *arena);

/* NULL if there is none. */
const List *policy_list(const Policy *policy, Str name);
/* As policy_model(), but never the model of a family. */
const Model *policy_named_model(const Policy *policy, ModelKind kind, Str name);
const RuleUse *policy_rule(const Policy *policy, Str id);
/* Separated by spaces. */
Str policy_rule_ids(Arena *arena, const Policy *policy);
/* Rebuilds `index` after a change to `rules`. */
void policy_reindex(Arena *arena, Policy *policy);
/* The same policy with one rule alone, set to `action`, and no exceptions. */
const Policy *policy_isolate(Arena *arena, const Policy *policy, const Rule *rule, Action action);

/* What a match does, if it is sure and if it is a maybe. `contained` says whether the effect stays
 * on this machine, where a sandbox could make a doubt harmless. */
Action rule_action(const Policy *policy, const RuleUse *use, bool sure, bool contained);

/* Every setting as it stands, with YAML for a value, and no origin if it is the default. */
Provenances policy_describe_settings(Arena *arena, const Policy *policy);

/* The field that a key of a condition or a `{name}` in a message stands for, and the effects that
 * have it. */
bool field_from_name(Str name, Facet *field, unsigned *kinds);
/* The key under which effects of that kind have the field, or NULL. */
const char *field_name(Facet field, EffectKind kind);
/* Every key, separated by spaces. */
Str field_names(Arena *arena, unsigned kinds);
