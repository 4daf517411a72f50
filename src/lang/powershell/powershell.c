/* PowerShell, as a front end on the evaluator. */
#include "lang/powershell/powershell.h"

#include "lang/powershell/interpret.h"

static const Value *eval_items(Machine *m, Ast *node)
{
    const Value *value = ev_eval(m, node->kids[0]);
    Items items = ps_items(m, value);
    if (node->number && !items.count && !items.rest)
        items = (Items){&m->none, .count = 1};
    return ev_derived(m, ev_tuple(m, items), value);
}

static const Value *own_node(Machine *m, Ast *node)
{
    switch (node->kind) {
    case PS_EMIT:
        ps_emit(m, ev_eval(m, node->kids[0]));
        return m->none;
    case PS_CAPTURE:
        return ps_capture(m, ev_exec_arm, node->kids[0], node->number);
    case PS_OPEN:
        ps_open_output(m);
        return m->none;
    case PS_COLLECTED:
        return ps_collected(m);
    case PS_ITEMS:
        return eval_items(m, node);
    case PS_COMMAND:
        return ps_eval_command(m, node);
    case PS_REDIRECT:
        return ps_eval_redirect(m, node);
    case PS_OPERATOR:
        return ps_eval_operator(m, node);
    case PS_CAST:
        return ps_cast(m, node->text, ev_eval(m, node->kids[0]));
    case PS_TYPE:
        return ps_type_named(m, node->text);
    case PS_DRIVE:
        return ps_eval_drive(m, node);
    case PS_INDEX:
        return ps_eval_index(m, node);
    case PS_MEMBER:
        return ps_eval_member(m, node);
    default:
        ps_bind_script(m, node);
        return m->none;
    }
}

/* The last step of a session may have ended in a jump, with output still being captured. */
static void open_module(Machine *m, Cell *module, const Value *path)
{
    (void)module;
    (void)path;
    m->own->parent = NULL;
}

/* An automatic variable, such as `$HOME`. */
static const Value *global(Machine *m, Str name)
{
    Str modelled = ev_qualify(m, m->globals, name);
    return policy_model(m->analysis->policy, MODEL_ATTRIBUTE, modelled)
               ? ev_library_value(m, modelled)
               : NULL;
}

static AstProgram parse(Machine *m, const Source *source)
{
    return powershell_parse(m->arena, m->budget, source->text);
}

static const NamedNative *const natives[] = {ps_natives, NULL};

static const Semantics semantics = {
    .parse = parse,
    .open_module = open_module,
    .own_node = own_node,
    .global = global,
    .import = ps_type_named,
    .attribute = ps_attribute,
    .method = ps_method,
    .to_text = ps_to_text,
    .natives = natives,
    .constructor = STR_INIT("new"),
    .scope_is_dynamic = true,
    .missing_is_none = true,
    .entries_are_attributes = true,
};

const Value *powershell_interpret(Analysis *analysis, Process *process, const Script *script)
{
    return ev_interpret(&semantics, analysis, process, script);
}

bool powershell_is_valid(Arena *arena, Budget *budget, Str text)
{
    return powershell_parse(arena, budget, text).gaps.count == 0;
}
