/* The evaluator's state, and the objects that only it understands. Include eval.h. */
#pragma once

#include "base/limits.h"
#include "eval/heap/store.h"
#include "model/apply.h"
#include "syntax/ast.h"

#define UNKNOWN_TEXT STR("\xFB") /* HOLE_OUTPUT */

/* The origin of what a test has shown of unknown text: nowhere, but not zero. */
#define REFINED_ORIGIN ((Site){NULL, {0, 1}})
#define IS_REFINED(value) (!(value)->origin.source && (value)->origin.span.end == 1)

typedef struct Machine Machine;
typedef struct Semantics Semantics;
typedef struct Skim Skim;

/* A parsed text: the script, a module, or the argument of `exec`. */
typedef struct {
    const Source *source;
    Taint taint;
    bool has_coroutines;
    bool from_disk; /* a module of the project, which the code under analysis did not write */
    bool is_native; /* the definition of one, whose places are no part of that code */
} Unit;

/* One call's arguments, as the code holds them: containers are still cells. */
typedef struct {
    Ast *node; /* NULL unless the code spells the call out */
    Str name;  /* of the library function or the method */
    Arguments args;
    const Value *more;                /* any number of further positional arguments, or NULL */
    const Value *more_keywords;       /* the same for keywords */
    const struct NamedNative *native; /* that is being called, */
    Str params;                       /* and its model's names for the arguments */
} Call;

/* An operation that works on the evaluator's own objects, so cannot be written as a model. A model
 * gives it library names: `{call: [json.loads], native: parse-json}`. If it gives NULL, the
 * rest of the model applies. */
typedef const Value *Native(Machine *m, const Call *call);

/* What we have learnt about a definition of a function, which may make many closures. */
typedef struct {
    bool is_generator, sets_attributes;
    bool listed, called, explored, has_effects, has_writes, is_postponed, waits, patches;
    bool is_spared;        /* code that cannot run would have called it */
    bool is_handed_out;    /* to a library, which may call it */
    const Value *provided; /* as a fixture */
    /* The last call, for reuse. */
    Values arguments;
    const Value *result;
    bool is_rehearsed; /* so its effects were thrown away */
    size_t escapes, novelties, cost;
    Values postponed; /* the arguments of the last call that was too deep to follow at once */
} Definition;

/* Bits, so that a test may name several. */
typedef enum {
    CELL_SCOPE = 1 << 0, /* of a call or a block */
    CELL_MODULE = 1 << 1,
    CELL_CLASS = 1 << 2,         /* an enumeration's contents are its members */
    CELL_INSTANCE = 1 << 3,      /* its contents are what its library base class made */
    CELL_CONTAINER = 1 << 4,     /* its contents are a list or a dictionary */
    CELL_FUNCTION = 1 << 5,      /* a closure */
    CELL_PARTIAL = 1 << 6,       /* `target`, with the first arguments given: also a bound method */
    CELL_METHOD = 1 << 7,        /* the method `name` of `target`, which is not one of ours */
    CELL_PROPERTY = 1 << 8,      /* `target` gets it and `other` sets it */
    CELL_STATIC_METHOD = 1 << 9, /* of `target` */
    CELL_CLASS_METHOD = 1 << 10, /* of `target` */
    CELL_SUPER = 1 << 11,        /* `target`, seen from above the class `parent` */
    CELL_VIEW = 1 << 12,         /* the attributes of `target`, as a dictionary */
    CELL_UNKNOWN_MODULE = 1 << 13, /* imported by a name that we do not know */
    CELL_ESCAPE = 1 << 14, /* reached by reflection: it could be anything, `os.system` too */
} CellKind;

#define CELLS_OF_DATA (CELL_CONTAINER | CELL_INSTANCE)
#define CELLS_OF_CODE (CELL_FUNCTION | CELL_PARTIAL)

/* An ALT_PRIVATE value points to one. What can change about it is in its slots. */
struct Cell {
    CellKind kind;
    uint32_t id; /* increasing, so it tells which cells a loop or a call made */
    SlotId last_slot;
    uint32_t visited; /* by the walk of that number */
    bool captured;    /* a scope that a closure may still read */
    bool finished;    /* a scope that nothing can read any more */
    bool is_block;    /* a scope that only declarations bind in */
    bool is_exposed;  /* code that we do not follow may change its slots */
    const Value *value;
    Str name;
    Cell *parent; /* the enclosing scope, or an instance's class */
    const Value *target, *other;
    union {
        struct {
            const Table *outer_names; /* the module for a `global` one, and None for a `nonlocal` */
            StrVec star_imports;
        } scope;
        struct {
            Ast *node;
            Definition *definition;
            const Unit *unit;
            const Value **defaults; /* for each parameter, or NULL */
            bool has_options;       /* its defaults are what a command line gives */
            bool is_decorated;      /* by a library */
            bool is_chosen;         /* it is a subcommand that the command line names */
            bool is_passed_over;    /* it is one that the command line surely does not name */
            Cell *prototype; /* the class of what `new` makes of it, once that is asked for */
            Values managers; /* entered around each call */
        } function;
        struct Lineage *lineage; /* of a class */
        struct {
            bool is_set;                  /* or any other list whose order we do not know */
            bool is_endless;              /* or so long that it may as well be */
            bool is_stand_in;             /* for something unknown that the code has stored into */
            const Value *cwd;             /* where a generator last yielded */
            const StoreNode *store;       /* and the state there */
            const struct Activation *run; /* that filled it, if it is one */
        } container;
        struct {
            Call *partial;
            Native *native; /* in place of a target */
        };
    };
};

typedef VEC(Cell *) Cells;

typedef struct Lineage {
    Cells order; /* in which attributes are looked up, from the class itself */
    Cells subclasses, instances, methods;
    const Value *library_base; /* or NULL */
    StrVec fields;             /* annotated names, which a dataclass takes as arguments */
} Lineage;

/* Whether a point in the code can be reached. At a join, a state gives way to any further down. */
typedef enum {
    REACH_NONE,      /* there is no such state */
    REACH_LEFT,      /* after `return` or `raise`; it is analysed all the same */
    REACH_RULED_OUT, /* by a test of sure values. Its calls are followed, but have no effects */
    REACH_DOUBTFUL,  /* after what seems never to return, but may */
    REACH_LIVE,
} Liveness;

typedef struct {
    Liveness reach;
    StoreNode *store;
    const Value *cwd;
    const Table *environment;
} RunState;

/* The ways of leaving a block early. */
typedef enum { EXIT_RETURN, EXIT_RAISE, EXIT_BREAK, EXIT_CONTINUE, EXIT_KINDS } ExitKind;

typedef struct {
    Str name;
    bool is_at_top;
} SkimmedImport;

/* A module of the project, as far as a glance at its words shows; see calls/skim.c. */
typedef struct {
    Str name, path;
    struct Word *body; /* stands for what runs on import */
    VEC(SkimmedImport) imports;
    StrVec aliases; /* of harmful words */
    bool is_imported;
} Skimmed;

typedef struct Label {
    Str name;
    RunState broken;
    struct Label *outer;
} Label;

/* A running function or module. */
typedef struct Activation {
    struct Activation *caller;
    const Unit *unit;
    Cell *base;     /* its own scope */
    Cell *scope;    /* that, or a block or a class within it */
    Cell *function; /* NULL at the top of a module */
    Values arguments;
    Cell *yielded;
    const Value *sent; /* what `yield` gives */
    const Value *result;
    RunState exits[EXIT_KINDS];
    unsigned depth, disk_depth;
    size_t first_effect;
    Label *labels;
    const Ast *calling; /* the call whose callee is about to run */
    bool is_tested;     /* its caller branches on its result */
    RunState if_true;   /* then, where it returned something true */
    unsigned recursions, specials;
    size_t entry_reads; /* of variables that the loop over a listing has set */
} Activation;

typedef struct {
    SlotId slot;
    const Value *value;
} Write;

/* A call to make once the script has ended. */
typedef struct {
    const Value *callee;
    Call call;
    Site site;
    const Value *cwd;
    size_t writes; /* and rewrites, when it was last made; SIZE_MAX if it must be made anyway */
} Postponed;

/* A question about a value, whose answer narrows the variable that holds it. */
typedef struct Criterion {
    /* NULL if we can never tell. */
    Truth (*holds)(Machine *m, const Value *one, const Value *operand);
    /* What partly known text is, given that the answer is yes. It may be NULL, or give NULL. */
    const Value *(*refine)(Machine *m, const Value *one, const Value *operand);
    /* What it asks of the variables in a subject that is not itself one; or NULL. */
    const struct Criterion *indirect;
} Criterion;

/* The last one that a call asked, of its receiver or else of its first argument. */
typedef struct {
    const Ast *node, *source; /* the call, and what gave its subject */
    const Criterion *criterion;
    const Value *subject, *operand;
} Asked;

struct Machine {
    /* What a notebook keeps between cells comes first. */
    Store store;
    uint32_t cells, walks;
    Cell *main;
    Cell *modules; /* those that have been run, by name */
    Cell *own;     /* for the front end to keep things in */
    Cell *patches; /* what the code has assigned to libraries' attributes, by qualified name */
    const Table *implied;  /* what unbound names have been found to mean */
    const Table *unstable; /* the names of variables and attributes that functions assign */
    const Table *defined;  /* the natives whose definitions have been read */
    const Value *none, *number, *input, *unknown;
    const Value *nothing; /* what a variable holds where a test shows that it cannot be reached */

    /* Names from the language's models; see ev_role(). */
    Str types[ALT_DICT + 1]; /* under which they give the methods of text, lists and dictionaries */
    Str any_type;            /* and those of anything at all */
    Str path_type;           /* whose methods text may be taken to have, and `/`; or empty */
    Str getenv;              /* the model that reads a variable, for copies of the environment */
    Str globals;             /* the library name whose attributes are the globals */

    /* Counters, whose change over a stretch of code says what that code did. */
    size_t effects; /* library calls that had any */
    size_t deletes, patchings;
    size_t writes;    /* of telling values */
    size_t rewrites;  /* of any value, to a slot that had one */
    size_t escapes;   /* those that outlive the function that made them */
    size_t novelties; /* those that, once exhausted, store something for the first time */
    size_t misses;    /* reads of something unset */

    /* From here on, each cell starts afresh. */
    const Semantics *semantics;
    Analysis *analysis;
    Arena *arena;
    Budget *budget;
    Process *process;
    const Script *script;
    Site site; /* of the node in hand, where effects are reported; zero in a framework's call */
    Liveness reach;
    Activation *frame;
    Cells closures; /* the first of each definition */
    Cells classes;
    VEC(Postponed) postponed;
    Skim *skim;
    Store seen; /* see calls/summary.c; only its index is used */
    Values output;
    Asked asked;
    const Ast *testing; /* the call that is being evaluated as a test */
    RunState if_true;   /* from the function that it ran */
    Str last_call;
    const Call *library_call; /* the one whose model is being applied */

    unsigned trying;  /* how many `try` bodies we are in */
    VEC(Write) trail; /* their writes, any of which a handler may see */
    const Value *tried_cwd;
    const Value *raised; /* the instances of our own classes that they raise, or NULL */
    RunState listing;    /* on entry to the outermost loop over a directory listing */
    /* While effects are being thrown away, the first cell made since; else 0. */
    uint32_t rehearsing;
    bool is_unsure;      /* something was left out, so no test can rule an arm out any more */
    bool is_outermost;   /* so what it prints reaches the terminal */
    bool ending;         /* the script has ended, and we are making the calls that it left */
    bool has_subcommand; /* the command line names one of the code's functions */
    size_t work, work_allowed, module_bytes;
    size_t first_byte; /* how much of the arena was in use at the start */
};
