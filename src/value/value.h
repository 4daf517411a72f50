/* What we know about a value: its taint and a small set of alternatives. Values are immutable,
 * never NULL unless a declaration says so, and live in the check's arena. */
#pragma once

#include "base/source.h"
#include "value/text.h"
#include "value/truth.h"

enum {
    TAINT_NETWORK = 1 << 0,
    TAINT_SECRET = 1 << 1,       /* a credential or dotenv file, or the whole environment */
    TAINT_CLOUD_KEY = 1 << 2,    /* a well-known key from the environment */
    TAINT_OUTSIDE_FILE = 1 << 3, /* a file outside the workspace and scratch */
    TAINT_DECODED = 1 << 4,
    TAINT_SOCKET = 1 << 5,       /* a live two-way connection, not a download */
    TAINT_PROCESS_LIST = 1 << 6, /* picked from a listing of all processes */
    TAINT_PLAINTEXT = 1 << 7,    /* a secret's own text, not something that was made with it */
    TAINT_SERVICE = 1 << 8,      /* a client of a remote service, or what one gave back */
    TAINT_DESTRUCTIVE = 1 << 9, /* an SQL statement that destroys data that the code did not make */
    TAINT_ASSUMED = 1 << 10, /* only likely, as a default is; for interpreters, and never shown */
};

typedef struct {
    unsigned kinds;
    Str host; /* where network taint came from; a hole if from more than one */
} Taint;

static inline Taint taint_join(Taint a, Taint b)
{
    static const char several = HOLE_OUTPUT;
    a.kinds |= b.kinds;
    if (b.host.len)
        a.host = a.host.len == 0 || str_equal(a.host, b.host) ? b.host : (Str){&several, 1};
    return a;
}

/* For what an unknown program or call makes of its inputs: handing a secret over doesn't show it.
 */
static inline Taint taint_derived(Taint taint)
{
    taint.kinds &= ~(unsigned)TAINT_PLAINTEXT;
    return taint;
}

/* In the order of the bits. */
#define TAINT_NAMES                                                                                \
    "network secret cloud-key outside-file decoded socket process-list plaintext service "         \
    "destructive"

const char *taint_name(unsigned kind);
/* 0 if there is no such taint. */
unsigned taint_from_name(Str name);

typedef struct Value Value;
typedef struct Table Table;
typedef VEC(const Value *) Values;

typedef enum {
    ALT_TEXT,    /* also bytes, and anything unknown, which is a lone hole */
    ALT_NUMBER,  /* an integer; False and True are 0 and 1 */
    ALT_NONE,    /* Python's None, or a shell variable that is unset */
    ALT_LIST,    /* list, tuple, set, shell array */
    ALT_DICT,    /* dictionary, associative array */
    ALT_NAME,    /* a library's module or callable, by qualified name */
    ALT_OBJECT,  /* made by a model: a Path, a socket, a session */
    ALT_PRIVATE, /* the interpreter's own: a function, an instance, a heap cell */
} AltKind;

/* The items that are known, in order, then any number more that are each `rest`. */
typedef struct {
    const Value *const *items;
    const Value *const *keys; /* of a dictionary, parallel to `items`; else NULL */
    size_t count;
    const Value *rest; /* NULL if there are no more */
    size_t weight;     /* how many values lie within, at any depth; bounds the cost of a walk */
    unsigned depth;
    bool has_text; /* that is more than a hole, or a name or an object, at any depth */
} Items;

/* The one mutable thing: models may add to an object's attributes. */
typedef struct {
    Str type;
    const Table *attributes; /* `text`, if set, is what the object reads as: a Path's path */
} Object;

typedef struct {
    AltKind kind;
    uint32_t serial; /* private: objects, and an interpreter's own values, are ordered by age */
    union {
        Str text; /* ALT_TEXT and ALT_NAME */
        int64_t number;
        const Items *items;
        Object *object;
        void *pointer;
    };
    Site origin; /* set by joins, so that each alternative remembers its own */
} Alt;

struct Value {
    Taint taint; /* a container's includes that of its contents */
    Site origin; /* where the value was written, for "comes from here" */
    bool plural; /* as a list's item or a dictionary's key, it stands for any number, or none */
    uint8_t summarised; /* private: a bit for each kind of which there have been too many */
    size_t count;       /* at least 1 */
    Alt alts[];         /* private to this folder: see "Alternatives" below */
};

const Value *value_of(Arena *arena, Alt alt);
/* Overlong text is cut short with a `lost` hole. */
const Value *value_text(Arena *arena, Str text);
const Value *value_hole(Arena *arena, char mark, Taint taint);
const Value *value_number(Arena *arena, int64_t number);
const Value *value_none(Arena *arena);
const Value *value_name(Arena *arena, Str name);
/* These copy the arrays. `rest` may be NULL. Items past the limit are joined into `rest`. */
const Value *value_list(Arena *arena, const Value *const *items, size_t count, const Value *rest);
const Value *value_dict(Arena *arena, const Value *const *keys, const Value *const *items,
                        size_t count, const Value *rest);
const Value *value_object(Arena *arena, Str type, const Table *attributes, Taint taint);

/* Copies that differ in one way. value_tainted() adds taint; value_with_taint() replaces it. */
const Value *value_tainted(Arena *arena, const Value *value, Taint taint);
const Value *value_with_taint(Arena *arena, const Value *value, Taint taint);
const Value *value_from(Arena *arena, const Value *value, Site origin);
const Value *value_with_plural(Arena *arena, const Value *value, bool plural);
/* value_from(), unless it has an origin already. */
const Value *value_or_from(Arena *arena, const Value *value, Site origin);
/* `alt`, with the taint and origin of `like`. */
const Value *value_like(Arena *arena, const Value *like, Alt alt);
const Value *value_text_like(Arena *arena, const Value *like, Str text);

/* Alternatives. They are a set: no result may depend on the order in which they are visited, so
 * a loop over them joins, emits or tests, and never keeps the first or the last that it meets. */

/* Declares `const Alt *alt` for each. Allocates nothing. */
#define FOR_ALTS(alt, value)                                                                       \
    for (const Alt *alt = (value)->alts, *const alt##_end = alts_end(alt); alt < alt##_end; alt++)
/* For FOR_ALTS, which evaluates `value` once. */
static inline const Alt *alts_end(const Alt *first)
{
    const Value *value = (const void *)((const char *)first - offsetof(Value, alts));
    return first + value->count;
}

/* Declares `const Value *one` for each: a value with that one alternative, its taint and origin. */
#define FOR_EACH(one, arena, value)                                                                \
    for (const Value *const one##_of = (value), *one, *one##_at = (const void *)one##_of->alts;    \
         (one = value_next(arena, one##_of, &one##_at));)
/* For FOR_EACH, whose one declaration cannot give the cursor its real type. */
const Value *value_next(Arena *arena, const Value *value, const Value **cursor);

/* The only alternative; NULL if there are several, or if `value` is NULL. */
static inline const Alt *value_only(const Value *value)
{
    return value && value->count == 1 ? value->alts : NULL;
}

/* The same, and NULL too if it is of another kind. */
static inline const Alt *value_only_of(const Value *value, AltKind kind)
{
    return value && value->count == 1 && value->alts->kind == kind ? value->alts : NULL;
}

/* The alternative of a value that has one, as those from FOR_EACH, a map or a constructor do.
 * Several read as a `lost` hole. */
static inline Alt alt_of(const Value *one)
{
    return one->count == 1 ? *one->alts : (Alt){ALT_TEXT, .text = STR_INIT("\xFE")};
}

/* Whether every alternative is of this kind, and whether any is. */
bool value_is(const Value *value, AltKind kind);
bool value_may_be(const Value *value, AltKind kind);

typedef bool AltTest(Alt alt, const void *context);
bool value_any(const Value *value, AltTest *test, const void *context);
bool value_all(const Value *value, AltTest *test, const void *context);
/* The alternatives that pass; NULL if none does. */
const Value *value_keep(Arena *arena, const Value *value, AltTest *test, const void *context);
/* Those of this kind, and those of any other; NULL if there are none. */
const Value *value_keep_kind(Arena *arena, const Value *value, AltKind kind);
const Value *value_drop_kind(Arena *arena, const Value *value, AltKind kind);
/* Whether some text among the alternatives holds this mark. */
bool value_has_mark(const Value *value, char mark);

/* The join of the results for each alternative, or each pairing. A result may be NULL, and the
 * join is if all are. */
typedef const Value *ValueMap(Arena *arena, const Value *one, const void *context);
typedef const Value *ValuePairMap(Arena *arena, const Value *a, const Value *b,
                                  const void *context);
const Value *value_map(Arena *arena, const Value *value, ValueMap *map, const void *context);
const Value *value_map_pairs(Arena *arena, const Value *a, const Value *b, ValuePairMap *map,
                             const void *context);
/* Changes each text of value_as_text(), keeping taint, origins and plurality. */
typedef Str TextChange(Arena *arena, Str text, const void *context);
const Value *value_map_text(Arena *arena, const Value *value, TextChange *change,
                            const void *context);
/* The same, for a change that needs no context, such as str_lower(). */
typedef Str TextEdit(Arena *arena, Str text);
const Value *value_edit(Arena *arena, const Value *value, TextEdit *edit);
/* One text that stands for them all: the only one, or their common ends around a `lost` hole. For
 * where a single Str is needed; anything that is judged should see each alternative instead. */
Str value_summary(Arena *arena, const Value *value);

/* Either value. One may be NULL, which gives the other. Returns `a` itself if `b` adds nothing,
 * so comparing pointers finds a fixed point. Past the limit on alternatives, texts that begin or
 * end alike collapse around a `lost` hole, and numbers to a `number` hole. */
const Value *value_join(Arena *arena, const Value *a, const Value *b);
/* Any of them, at less cost than joining them one by one. NULL if there are none. */
const Value *value_join_all(Arena *arena, const Value *const *values, size_t count);
/* A join for loop heads that settles within a few rounds: text that grows ends in a hole, numbers
 * that change become a `number` hole, lists that grow get a `rest`. */
const Value *value_widen(Arena *arena, const Value *before, const Value *after);
bool value_equal(const Value *a, const Value *b);
bool alt_equal(Alt a, Alt b);

/* The value with every alternative as text: numbers in decimal, None as empty, an object's `text`
 * attribute, and a hole for the rest. */
const Value *value_as_text(Arena *arena, const Value *value);
/* Every pairing of the two values' texts. */
const Value *value_concat(Arena *arena, const Value *a, const Value *b);
/* The texts with `separator` between them; empty text if there are none. */
const Value *value_join_texts(Arena *arena, const Value *const *parts, size_t count, Str separator);
/* Whether the value, which may be NULL, is exactly one text without holes or globs. */
bool value_known_text(const Value *value, Str *text);
/* Whether the value is exactly one number, or one text that spells one. */
bool value_known_number(const Value *value, int64_t *number);
/* A list as far as its positions are sure: what follows a plural item joins the rest. */
Items items_sure(Arena *arena, const Items *list);
/* Any one item of a container (a dictionary's values); NULL if it is empty. */
const Value *items_any(Arena *arena, const Items *items);
/* What a dictionary may hold under `key`; NULL if it surely holds nothing. */
const Value *items_lookup(Arena *arena, const Items *dict, const Value *key);
/* A copy that shares no memory with the original: its texts and taint, and None for the rest. */
const Value *value_copy_text(Arena *arena, const Value *value);

/* Rows of values. values_one() gives none for NULL, and values_any() NULL for none. */
Values values_one(Arena *arena, const Value *value);
const Value *values_any(Arena *arena, Values values);
/* Bounds are clamped. The items are shared, and a PUSH copies them. */
Values values_slice(Values values, size_t start, size_t end);
Taint values_taint(Values values);
/* value_join_texts() of them all. */
const Value *values_text(Arena *arena, Values values, Str separator);

/* By Python's rules. */
Truth value_truth(const Value *value);
