/* JavaScript and TypeScript, as a front end on the evaluator. */
#include "lang/javascript/javascript.h"

#include "lang/javascript/interpret.h"
#include "model/apply.h"

static const Value *eval_scoped(Machine *m, Ast *node)
{
    Cell *block = ev_enter_block(m);
    const Value *value = ev_eval(m, &(Ast){AST_SEQUENCE, node->count, node->kids, node->span});
    ev_leave_block(m, block);
    return value;
}

/* A parameter of the same name, or an earlier cell's variable, keeps its value. */
static const Value *hoist(Machine *m, const Ast *node)
{
    Cell *scope = m->frame->base;
    const Value *held = ev_get(m, scope, node->text);
    if (node->number && (!held || value_is(held, ALT_NONE)) && !ev_implied(m, node->text))
        ev_set(m, scope, node->text, ev_lookup(m, node->text));
    else if (!held && !node->number)
        ev_set(m, scope, node->text, ev_either(m, m->none, ev_implied(m, node->text)));
    return m->none;
}

static const Value *eval_last(Machine *m, Ast *node)
{
    const Value *value = ev_eval(m, node->kids[0]);
    Str name;
    if (m->script->name && value_known_text(m->script->name, &name) && str_is(name, "[print]") &&
        m->frame->unit->source == m->script->source)
        ev_native(m, STR("log"), value, NULL);
    return value;
}

/* The rest of an `async` function that nothing awaits runs after the code that follows its call. */
static const Value *eval_detached(Machine *m, Ast *node)
{
    Ast *callee = node->kids[0];
    SlotId slot = ev_slot_of(m, callee);
    const Cell *function = slot ? ev_as_cell(ev_read(m, slot), CELL_FUNCTION) : NULL;
    const Ast *definition = function ? function->function.node : callee;
    if (definition->kind != AST_FUNCTION || definition->kids[0]->number != JS_ASYNCHRONOUS)
        return ev_eval(m, node);
    const Value *value = ev_eval(m, callee);
    Call call = ev_eval_arguments(m, node, 1);
    return ev_call_back(m, value, &call);
}

static const Value *own_node(Machine *m, Ast *node)
{
    switch (node->kind) {
    case JS_NULL: /* never sure, since it must not pass for `undefined` in a test */
        return ev_assumed(m, m->none);
    case JS_REGEX:
        return js_regex(m, ev_eval(m, node->kids[0]), ev_eval(m, node->kids[1]));
    case JS_SCOPED:
        return eval_scoped(m, node);
    case JS_VAR:
        return hoist(m, node);
    case JS_ITERATED:
        return js_iterated(m, ev_eval(m, node->kids[0]));
    case JS_KEYS:
        return js_view(m, STR("keys"), ev_eval(m, node->kids[0]));
    case JS_ENTRIES:
        return js_properties(m, ev_eval(m, node->kids[0]));
    case JS_DEFAULTED:
        return js_eval_defaulted(m, node);
    case JS_CALL_NAMED:
        return js_eval_named_call(m, node);
    case JS_TAGGED:
        return js_eval_tagged(m, node);
    case JS_PROTOTYPE:
        return js_eval_prototype(m, node);
    case JS_DETACHED:
        return eval_detached(m, node->kids[0]);
    case JS_SUPER:
        return ev_super(m, NULL, ev_lookup(m, STR("this")));
    case JS_IS_MAIN:
        return value_number(m->arena, ev_module_of(m->frame->scope) == m->main);
    case JS_IMPORT:
        return node->count ? js_eval_import(m, node) : m->unknown;
    case JS_EXPORT:
        return js_eval_export(m, node);
    default:
        return eval_last(m, node);
    }
}

/* Node's own modules need no import in `node -e`, in its REPL, or under zx. */
static const Value *global(Machine *m, Str name)
{
    if (str_equal(name, m->globals))
        return value_name(m->arena, name);
    bool is_module = ev_in_list(m, STR("node-modules"), name);
    Str written =
        is_module ? str_concat(m->arena, STR("node:"), name) : ev_qualify(m, m->globals, name);
    bool is_known = is_module || ev_in_list(m, STR("javascript-globals"), name) ||
                    policy_model(m->analysis->policy, MODEL_ALIAS, written);
    return is_known ? value_name(m->arena, name_canonical(m->analysis, written)) : NULL;
}

static const NamedNative *const natives[] = {
    js_module_natives, js_library_natives, js_array_natives,  js_object_natives,
    js_string_natives, js_pattern_natives, js_option_natives, NULL};

/* Each module is read by its own extension. */
static AstProgram parse(Machine *m, const Source *source)
{
    Str extension = ev_last_name(source->file);
    bool is_typed = language_from_name(extension) == LANG_TYPESCRIPT ||
                    (m->script->language == LANG_TYPESCRIPT &&
                     (source == m->script->source || !source->file.len));
    return (is_typed ? typescript_parse : javascript_parse)(m->arena, m->budget, source->text);
}

static const Semantics semantics = {
    .parse = parse,
    .open_module = js_open_module,
    .own_node = own_node,
    .global = global,
    .import = js_import,
    .attribute = js_attribute_of,
    .method = js_method,
    .operate = js_operate,
    .to_text = js_to_text,
    .before_model = js_before_model,
    .after_model = js_after_model,
    .natives = natives,
    .constructor = STR_INIT("constructor"),
    .initialiser = STR_INIT(JS_FIELDS),
    .assigns_outward = true,
    .missing_is_none = true,
    .entries_are_attributes = true,
};

const Value *javascript_interpret(Analysis *analysis, Process *process, const Script *script)
{
    const Source *source = script->source;
    if (analysis->nesting && js_is_foreign(analysis, source->file, source->text))
        return value_hole(analysis->arena, HOLE_OUTPUT,
                          process->input ? taint_derived(process->input->taint) : (Taint){0});
    return ev_interpret(&semantics, analysis, process, script);
}

bool javascript_is_valid(Arena *arena, Budget *budget, Str text)
{
    return javascript_parse(arena, budget, text).gaps.count == 0;
}

bool typescript_is_valid(Arena *arena, Budget *budget, Str text)
{
    return typescript_parse(arena, budget, text).gaps.count == 0;
}
