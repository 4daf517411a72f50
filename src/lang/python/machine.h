/* The state of the Python interpreter, and the objects that only it understands. */
#pragma once

#include "base/limits.h"
#include "lang/python/store.h"
#include "model/apply.h"
#include "syntax/python.h"

/* A parsed text: the script, a module, or the argument of `exec`. */
typedef struct {
    const Source *source;
    Taint taint;
    Str package;    /* for relative imports */
    bool from_disk; /* a module of the project, which the code under analysis did not write */
} Unit;

/* One call's arguments, as the code holds them: containers are still cells. */
typedef struct {
    Site site;
    PyNode *node; /* NULL unless the code spells the call out */
    Str name;     /* of the library function or the method */
    Arguments args;
    const Value *more;          /* any number of further positional arguments, or NULL */
    const Value *more_keywords; /* the same for keywords */
} Call;

/* What we have learnt about a `def` or a lambda, which may make many closures. */
typedef struct {
    bool is_generator, sets_attributes;
    bool listed, called, explored, has_effects, has_writes, is_postponed, waits;
    const Value *provided; /* as a fixture */
    /* The last call, for reuse. */
    Values arguments;
    const Value *result;
    size_t escapes, cost;
    Values postponed; /* the arguments of the last call that was too deep to follow at once */
} Definition;

typedef enum {
    CELL_SCOPE, /* of a call or a comprehension */
    CELL_MODULE,
    CELL_CLASS,          /* an enumeration's contents are its members */
    CELL_INSTANCE,       /* its contents are what its library base class made */
    CELL_CONTAINER,      /* its contents are a list or a dictionary */
    CELL_FUNCTION,       /* a closure */
    CELL_PARTIAL,        /* `target`, with the first arguments given: also a bound method */
    CELL_METHOD,         /* the method `name` of `target`, which is not one of ours */
    CELL_PROPERTY,       /* `target` gets it and `other` sets it */
    CELL_STATIC_METHOD,  /* of `target` */
    CELL_CLASS_METHOD,   /* of `target` */
    CELL_SUPER,          /* `target`, seen from above the class `parent` */
    CELL_VIEW,           /* the attributes of `target`, as a dictionary */
    CELL_UNKNOWN_MODULE, /* imported by a name that we do not know */
    CELL_ESCAPE,         /* reached by reflection: it could be anything, `os.system` included */
} CellKind;

/* An ALT_PRIVATE value points to one. What can change about it is in its slots. */
struct Cell {
    CellKind kind;
    uint32_t id; /* increasing, so it tells which cells a loop or a call made */
    SlotId last_slot;
    uint32_t visited; /* by the walk of that number */
    bool captured;    /* a scope that a closure may still read */
    bool finished;    /* a scope that nothing can read any more */
    const Value *value;
    Str name;
    Cell *parent; /* the enclosing scope, or an instance's class */
    const Value *target, *other;
    union {
        struct {
            StrVec globals, nonlocals, star_imports;
        } scope;
        struct {
            PyNode *node;
            const Unit *unit;
            const Value **defaults; /* for each parameter, or NULL */
            bool is_fixture;        /* a library's decorator has it */
        } function;
        struct {
            struct Lineage *lineage;
        } class;
        struct {
            bool is_set; /* or any other list whose order we do not know */
            bool is_generator;
            bool is_stand_in; /* for something unknown that the code has stored into */
            const Value *cwd; /* where a generator last yielded */
        } container;
        const Call *partial;
    };
};

typedef VEC(Cell *) Cells;

typedef struct Lineage {
    Cells order; /* in which attributes are looked up, from the class itself */
    Cells subclasses, instances, methods;
    const Value *library_base; /* or NULL */
    StrVec fields;             /* annotated names, which a dataclass takes as arguments */
} Lineage;

/* Zero is a point that nothing reaches. Code after `return` or `raise` is not `live`: it is still
 * analysed, but its state gives way to any live one at a join. */
typedef struct {
    bool reached, live;
    StoreNode *store;
    const Value *cwd;
    const Table *environment;
} State;

/* The ways of leaving a block early. */
typedef enum { EXIT_RETURN, EXIT_RAISE, EXIT_BREAK, EXIT_CONTINUE, EXIT_KINDS } ExitKind;

typedef struct Frame {
    struct Frame *caller;
    const Unit *unit;
    Cell *scope;
    Cell *function; /* NULL at the top of a module */
    Values arguments;
    Cell *yielded;
    const Value *result;
    State exits[EXIT_KINDS];
    unsigned depth, disk_depth;
    size_t first_effect;
} Frame;

typedef struct {
    SlotId slot;
    const Value *value;
} Write;

/* A call to make once the script has ended. */
typedef struct {
    const Value *callee;
    Call call;
    const Value *cwd;
    size_t writes; /* the count when it was last made; SIZE_MAX if it must be made anyway */
} Postponed;

typedef struct {
    Analysis *analysis;
    Arena *arena;
    Budget *budget;
    Process *process;
    const Script *script;

    Store store;
    uint32_t cells, walks;
    bool live;
    Frame *frame;
    Cell *main;
    Cell *modules;  /* sys.modules */
    Cell *patches;  /* what the code has assigned to libraries' attributes, by qualified name */
    Cells closures; /* the first of each definition */
    Cells classes;
    VEC(Postponed) postponed;
    const Table *implied; /* what unbound names have been found to mean */
    Values output;
    const Call *library_call; /* the one whose model is being applied */

    unsigned trying;  /* how many `try` bodies we are in */
    VEC(Write) trail; /* their writes, any of which a handler may see */
    const Value *tried_cwd;
    const Value *raised; /* the instances of our own classes that they raise, or NULL */
    State listing;       /* on entry to the outermost loop over a directory listing */
    /* While effects are being thrown away, the first cell made since; else 0. */
    uint32_t rehearsing;
    bool ending; /* the script has ended, and we are making the calls that it left */

    /* Counters, whose change over a stretch of code says what that code did. */
    size_t effects; /* library calls that had any */
    size_t deletes;
    size_t writes;  /* of telling values */
    size_t escapes; /* those that outlive the function that made them */
    size_t misses;  /* reads of something unset */
    size_t work, work_allowed, module_bytes;
    size_t first_byte; /* how much of the arena was in use at the start */

    const Value *none, *number, *input, *unknown;
    const Value *nothing; /* what a variable holds where a test shows that it cannot be reached */
} Machine;

/* state.c */

Cell *py_cell(Machine *m, CellKind kind);
/* A cell that refers to `target`, as a value. */
const Value *py_wrap(Machine *m, CellKind kind, const Value *target);
/* NULL unless the value is exactly one cell of that kind. */
Cell *py_as_cell(const Value *value, CellKind kind);
/* NULL if unset. The empty name is the cell's contents. */
const Value *py_get(Machine *m, const Cell *cell, Str name);
void py_set(Machine *m, Cell *cell, Str name, const Value *value);
/* The slots that are set, oldest first, without the contents. */
const Items *py_members(Machine *m, const Cell *cell);

/* Roughly the work of joining it with another. */
size_t py_weight(const Value *value);
State py_save(Machine *m);
void py_restore(Machine *m, State state);
void py_join(Machine *m, State *into, State other);
/* Joins the current state into `*into`. */
void py_collect(Machine *m, State *into);
/* Joins `other` into the current state. */
void py_resume(Machine *m, State other);
const Table *py_join_environments(Machine *m, const Table *a, const Table *b);
void py_leave(Machine *m, ExitKind kind);

typedef const Value *Visit(Machine *m, const Value *one, const void *context);
/* Visits each alternative from the same state, and joins the results and the states. */
const Value *py_each(Machine *m, const Value *value, Visit *visit, const void *context);

static inline bool py_hurried(const Machine *m)
{
    return m->work > m->work_allowed;
}

/* Past even this, nothing is unrolled, and little that has had no effect is followed twice. */
static inline bool py_exhausted(const Machine *m)
{
    return m->work > m->work_allowed + LIMIT_EVAL_UNROLLED_WORK ||
           m->arena->used - m->first_byte > LIMIT_EVAL_UNROLLED_MEMORY;
}

/* Work beyond evaluating a node, such as copying or joining items. */
static inline void py_spend(Machine *m, size_t work)
{
    m->work += work;
    budget_spend(m->budget, work);
}

static inline Site py_site(const Machine *m, const PyNode *node)
{
    return (Site){m->frame->unit->source, node->span};
}

/* scope.c */

Cell *py_module_of(Cell *scope);
Cell *py_scope(Machine *m, Cell *parent);
/* The slot that a name reads now, or 0. */
SlotId py_resolve(Machine *m, Str name);
const Value *py_lookup(Machine *m, Site site, Str name);
void py_bind(Machine *m, Cell *scope, Str name, const Value *value);
/* A builtin, or a module that an earlier cell must have imported; else NULL. */
const Value *py_implied(Machine *m, Str name);

/* data.c */

/* Whether the value says something that could reach an effect: text, a name, an object, taint. */
bool py_is_telling(const Value *value);
/* Whether it is one text that is a single mark. */
bool py_is_hole(const Value *value);
/* Leaves None out, unless there is nothing else. */
const Value *py_without_none(Machine *m, const Value *value);
/* A container's contents, or a library name's value, at the top level only. */
const Value *py_contents(Machine *m, Site site, const Value *value);
/* The same at every level, as models need it. */
const Value *py_freeze(Machine *m, Site site, const Value *value);
/* Gives lists and dictionaries a cell, so that they can be changed. */
const Value *py_thaw(Machine *m, const Value *value);
const Value *py_list(Machine *m, Values items, const Value *rest);
/* Something unknown that is derived from the value. */
const Value *py_blur(Machine *m, Site site, const Value *value);
/* What iterating over the value gives. */
Items py_elements(Machine *m, Site site, const Value *value);
/* One of them; unknown if there are none. */
const Value *py_any_element(Machine *m, Site site, const Value *value);
/* Turns "every entry of a listing" into "some entries". */
const Value *py_pick(Machine *m, const Value *value);
bool py_is_listed(const Value *value);

/* taint.c */

Taint py_taint_within(Machine *m, Site site, const Value *value);
