/* Python, as a front end on the evaluator. */
#include "lang/python/python.h"

#include "lang/python/interpret.h"

static AstProgram parse(Machine *m, const Source *source)
{
    return python_parse(m->arena, m->budget, source->text);
}

/* Python honours a coding cookie in a file but not in `-c`, so both readings are judged. */
static const Source *reread(Machine *m, const Source *source)
{
    Source decoded = {.file = source->file, .parent = {source}};
    PyCoding coding = python_decode(m->arena, source->text, &decoded.parent.span, &decoded.text);
    if (coding == CODING_UNKNOWN)
        emit_gap(m->analysis, m->process, decoded.parent, "syntax",
                 STR("this encoding may change what the code means"));
    return coding == CODING_DECODED ? arena_copy(m->arena, &decoded, sizeof decoded) : NULL;
}

/* It may be turned off, so it narrows variables but rules nothing out. */
static void exec_assert(Machine *m, Ast *node)
{
    Liveness reach = m->reach;
    Fork fork = ev_test(m, node->kids[0]);
    ev_restore(m, fork.no);
    ev_eval(m, &(Ast){AST_OTHER, node->count - 1, node->kids + 1, node->span});
    fork.yes.reach = reach;
    ev_restore(m, fork.yes);
}

static const Value *own_node(Machine *m, Ast *node)
{
    if (node->kind == PY_FIELD)
        return py_eval_field(m, node);
    if (node->kind == PY_ASSERT && node->count)
        exec_assert(m, node);
    else if (node->kind == PY_WITH)
        py_exec_with(m, node);
    else if (node->kind == PY_MATCH)
        py_exec_match(m, node);
    else if (node->kind == PY_IMPORT)
        py_exec_import(m, node);
    else if (node->kind == PY_IMPORT_FROM)
        py_exec_import_from(m, node);
    else /* a clause that a syntax error has parted from its statement */
        ev_exec(m, &(Ast){AST_BLOCK, node->count, node->kids, node->span});
    return m->unknown;
}

/* A builtin, or a module that an earlier cell must have imported. */
static const Value *global(Machine *m, Str name)
{
    if (str_is(name, "__builtins__"))
        return value_name(m->arena, m->globals);
    Str builtin = name_canonical(m->analysis, ev_qualify(m, m->globals, name));
    bool is_builtin = str_starts(builtin, m->globals);
    if (is_builtin && policy_model(m->analysis->policy, MODEL_CALL, builtin))
        return value_name(m->arena, builtin);
    Str canonical = name_canonical(m->analysis, name);
    if (!str_equal(canonical, name) || ev_in_list(m, STR("modules"), name))
        return value_name(m->arena, canonical);
    return ev_in_list(m, STR("other-builtins"), name) ? value_name(m->arena, builtin) : NULL;
}

static const NamedNative *const natives[] = {
    py_format_natives,    py_reflection_natives,
    py_class_natives,     py_import_natives,
    py_layout_natives,    py_option_natives,
    py_mock_natives,      py_with_natives,
    py_framework_natives, NULL,
};

static const Semantics semantics = {
    .parse = parse,
    .reread = reread,
    .open_module = py_open_module,
    .own_node = own_node,
    .global = global,
    .import = py_import,
    .module_paths = py_module_paths,
    .outline = py_outline,
    .attribute = py_attribute,
    .method = py_method,
    .operate = py_operate,
    .to_text = py_to_text,
    .class_defined = py_class_defined,
    .construct = py_init_fields,
    .provide = py_fixture_for,
    .use_result = py_use_result,
    .natives = natives,
    .constructor = STR_INIT("__init__"),
    .self_is_argument = true,
};

const Value *python_interpret(Analysis *analysis, Process *process, const Script *script)
{
    return ev_interpret(&semantics, analysis, process, script);
}

bool python_is_valid(Arena *arena, Budget *budget, Str text)
{
    return python_parses(arena, budget, text);
}
