/* What a front end tells the evaluator about its language. Include eval.h. */
#pragma once

#include "eval/machine.h"

enum {
    /* A method, whose `call->args.self` is one such value. Called as a function, it takes its first
     * argument for that. */
    NATIVE_OF_TEXT = 1 << 0,
    NATIVE_OF_LIST = 1 << 1,
    NATIVE_OF_DICT = 1 << 2,
    NATIVE_OF_ANY = (1 << 4) - 1,
    NATIVE_IS_EXACT = 1 << 4,       /* in every case, so its result may rule an arm out */
    NATIVE_NEEDS_ARGUMENT = 1 << 5, /* beside that, or it declines */
};

/* A table of these ends with a zero. */
typedef struct NamedNative {
    Str name;
    Native *apply;
    unsigned flags;
    int variant; /* tells apart those that share a function */
} NamedNative;

/* A binary operator, on one alternative of each operand. */
typedef struct {
    Str symbol;
    const Value *left, *right;
} Operation;

/* Hooks marked "optional" may be NULL; those that give a value have first refusal, and give NULL to
 * leave the matter to the evaluator. A value named `one` has one alternative. */
struct Semantics {
    AstProgram (*parse)(Machine *m, const Source *source);
    /* Optional. Another reading of the text that could run, as under a coding cookie; or NULL. */
    const Source *(*reread)(Machine *m, const Source *source);
    /* Defines what a module starts with. It is `m->main` for the script itself. */
    void (*open_module)(Machine *m, Cell *module, const Value *path);
    /* Evaluates a node whose kind is AST_OWN or more. */
    const Value *(*own_node)(Machine *m, Ast *node);
    /* What a name that nothing binds means, such as a builtin; NULL if unknown. It is cached. */
    const Value *(*global)(Machine *m, Str name);
    /* A module by name, which may have holes; see ev_load_module(). */
    const Value *(*import)(Machine *m, Str name);

    /* Optional. The canonical paths at which a module may lie, in pairs: of each, the first that is
     * there hides the other. */
    StrVec (*module_paths)(Machine *m, Str name);
    /* Optional, with that. Tells ev_skim_*() what a module that is too costly to run imports,
     * defines and calls. Without it, the whole text is taken to run on import. */
    void (*outline)(Machine *m, Skimmed *module, Str text);

    /* Optional. Reading an attribute, and calling the method `call->name` of `call->args.self`. */
    const Value *(*attribute)(Machine *m, const Value *one, Str name);
    const Value *(*method)(Machine *m, const Call *call);
    /* Optional. The evaluator's own operators are Python's, without its formatting. */
    const Value *(*operate)(Machine *m, const Operation *operation);
    /* Optional. How something other than text reads in a template. */
    const Value *(*to_text)(Machine *m, const Value *one);
    /* Optional. Follows a class's body; the call holds what was in its brackets. */
    void (*class_defined)(Machine *m, Cell *class, const Call *bases);
    /* Optional. Sets up an instance whose class has no constructor; false leaves that to its
     * library base. */
    bool (*construct)(Machine *m, Cell *instance, const Call *call);
    /* Optional. What a framework passes to a function that nothing is seen to call, after being
     * asked with no parameter so that it can set things up; and what it goes on to do with the
     * result. */
    const Value *(*provide)(Machine *m, const Cell *function, const Ast *parameter);
    void (*use_result)(Machine *m, const Cell *function, const Value *result);
    /* Optional. A call as a model is to see it, and what follows once the model has applied. */
    Call (*before_model)(Machine *m, const Call *call);
    void (*after_model)(Machine *m, Str name, const Call *call, const Value *result);
    /* Tables of its own natives, then NULL. */
    const NamedNative *const *natives;

    Str constructor; /* the method's name */
    Str initialiser; /* of a method that each class runs before that, for fields; or empty */

    bool self_is_argument; /* else a function sees its receiver through a PARAMETER_RECEIVER */
    bool assigns_outward;  /* to the nearest scope that has the name, else to the module's */
    bool scope_is_dynamic; /* a function sees its caller's variables */
    bool missing_is_none;  /* an argument that is not passed, or an entry that is not there */
    bool entries_are_attributes; /* `a.b` is `a["b"]`, so an object literal is a dictionary */
};
