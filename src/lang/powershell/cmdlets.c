/* The cmdlets and .NET methods that work on script blocks, variables or the pipeline itself. A
 * cmdlet's arguments come by name, with `piped` for its input and `others` for what is left. */
#include "lang/powershell/interpret.h"

static const Value *given(const Call *call, const char *name)
{
    return ev_keyword(call, str_of(name));
}

static const Value *input_of(Machine *m, const Call *call)
{
    const Value *input = given(call, "piped");
    input = input ? input : given(call, "inputobject");
    return input ? input : m->none;
}

static Values items_given(Machine *m, const Call *call, const char *name)
{
    Values values = {0};
    Items items = given(call, name) ? ps_items(m, given(call, name)) : (Items){0};
    for (size_t i = 0; i < ev_extent(&items); i++)
        PUSH(m->arena, &values, ev_nth(&items, i));
    return values;
}

/* A script block, or the name of a member. */
static void process_item(Machine *m, void *context)
{
    const Call *call = context;
    Values steps = items_given(m, call, "process"), others = items_given(m, call, "others");
    Str name;
    if (steps.count == 1 && value_known_text(steps.items[0], &name)) {
        name = str_lower(m->arena, name);
        const Value *item = ev_lookup(m, STR("_"));
        bool is_method =
            ev_modelled(m, MODEL_CALL, item, name).len || others.count ||
            policy_model(m->analysis->policy, MODEL_CALL, ev_qualify(m, m->types[ALT_TEXT], name));
        ps_emit(m, is_method ? ev_call_method(m, item, name, &(Call){.args.positional = others})
                             : ev_attribute(m, item, name));
        return;
    }
    for (size_t i = 0; i < steps.count + others.count; i++)
        ps_run_inline(m, i < steps.count ? steps.items[i] : others.items[i - steps.count]);
}

static void process_all(Machine *m, void *context)
{
    const Call *call = context;
    if (given(call, "begin"))
        ps_run_inline(m, given(call, "begin"));
    ps_for_each(m, input_of(m, call), process_item, context);
    if (given(call, "end"))
        ps_run_inline(m, given(call, "end"));
}

static const Value *for_each(Machine *m, const Call *call)
{
    return ps_capture(m, process_all, (void *)call, false);
}

static void run_filter(Machine *m, void *context)
{
    const Call *call = context;
    ps_run_inline(m, given(call, "filter"));
}

static bool is_name(Machine *m, Str property)
{
    return str_among(str_lower(m->arena, property), "name key");
}

/* Whether a wildcard, or each choice of a pattern, picks only settings that are no secret. */
static bool picks_settings(Machine *m, const Value *item, Str property, Str pattern)
{
    bool picks = is_name(m, property) && pattern.len;
    while (picks && pattern.len) {
        Str word = text_strip(str_cut(&pattern, '|'), STR("*.^$()"), SIDE_BOTH);
        picks =
            ev_picks_settings(m, ev_attribute(m, item, STR("name")), value_text(m->arena, word));
    }
    return picks;
}

static bool test_picks_settings(Machine *m, const Value *item, const Ast *test)
{
    if (test->kind == PS_OPERATOR)
        return test->count == 2 && str_among(test->text, "like match eq") &&
               test->kids[0]->kind == AST_ATTRIBUTE && test->kids[1]->kind == AST_STRING &&
               picks_settings(m, item, test->kids[0]->text, test->kids[1]->text);
    if (test->kind == AST_NOT) /* `-or` is lowered with two of these */
        return test->kids[0]->kind == AST_NOT &&
               test_picks_settings(m, item, test->kids[0]->kids[0]);
    bool picks = test->kind == AST_BLOCK || test->kind == PS_EMIT || test->kind == AST_BOOLEAN;
    for (size_t i = 0; picks && i < test->count; i++)
        picks = !test->kids[i] || test_picks_settings(m, item, test->kids[i]);
    return picks;
}

static Str text_given(Machine *m, const Call *call, const char *name)
{
    return given(call, name) ? value_summary(m->arena, given(call, name)) : STR("");
}

static void filter_item(Machine *m, void *context)
{
    const Call *call = context;
    const Value *item = ev_lookup(m, STR("_"));
    const Cell *block = ev_as_cell(given(call, "filter"), CELL_FUNCTION);
    const Value *passes = block ? ps_capture(m, run_filter, context, false) : m->number;
    if (item->taint.kinds & TAINT_PLAINTEXT &&
        (block
             ? test_picks_settings(m, item, block->function.node->kids[1]->kids[PS_BODY_STATEMENTS])
             : picks_settings(m, item, text_given(m, call, "filter"), text_given(m, call, "like"))))
        item = ev_as_setting(m, item);
    if (!ev_where(m, passes, &ev_is_true, NULL, true))
        return;
    if (ev_where(m, passes, &ev_is_true, NULL, false))
        item = value_list(m->arena, NULL, 0, ev_pick(m, item));
    ps_emit(m, item);
}

static void filter_all(Machine *m, void *context)
{
    const Call *call = context;
    ps_for_each(m, input_of(m, call), filter_item, context);
}

static const Value *where(Machine *m, const Call *call)
{
    return ps_capture(m, filter_all, (void *)call, false);
}

/* Some of the items, in any order, or one property of each. */
static const Value *select_items(Machine *m, const Call *call)
{
    Items items = ps_items(m, input_of(m, call));
    const Value *any = ev_any(m, &items), *property = given(call, "expandproperty");
    if (!any)
        return m->none;
    any = given(call, "some") ? ev_pick(m, any) : any;
    if (any->taint.kinds & TAINT_PLAINTEXT && is_name(m, text_given(m, call, "property")))
        property = given(call, "property");
    if (property)
        any = ev_attribute(m, any, str_lower(m->arena, value_summary(m->arena, property)));
    return ev_is_hole(any) || (items.count == 1 && !items.rest) ? any : ev_many(m, any);
}

static const Value *write_output(Machine *m, const Call *call)
{
    Values items = items_given(m, call, "inputobject"), others = items_given(m, call, "others");
    for (size_t i = 0; i < others.count; i++)
        PUSH(m->arena, &items, others.items[i]);
    return others.count ? ev_list(m, items, NULL) : input_of(m, call);
}

static const Value *as_string(Machine *m, const Call *call)
{
    return ps_lines(m, input_of(m, call));
}

static const Value *invoke_expression(Machine *m, const Call *call)
{
    const Value *code = given(call, "command") ? given(call, "command") : input_of(m, call);
    Str via = m->process->via;
    m->process->via = STR("Invoke-Expression");
    const Value *output =
        ps_run_code(m, ps_joined(m, code, STR("\n")), &(PsInvocation){.is_dotted = true});
    m->process->via = via;
    return output;
}

/* Invoke-Command, Start-Job, Import-Module and the like. */
static const Value *invoke_block(Machine *m, const Call *call)
{
    const Value *block = given(call, "block");
    Values words = items_given(m, call, "argumentlist");
    bool is_import = ev_variant(call);
    Str name = is_import && block ? value_summary(m->arena, ev_text(m, block)) : STR("");
    if (!block || (is_import && !str_ends(name, STR(".psm1")) && !str_ends(name, STR(".ps1"))))
        return m->none;
    Process outer = *m->process;
    if (given(call, "remote")) {
        m->process->remote = true;
        m->process->cwd = value_hole(m->arena, HOLE_ENVIRONMENT, (Taint){0});
    }
    const Value *output =
        ps_invoke(m, block, &(PsInvocation){words, given(call, "piped"), is_import});
    if (given(call, "remote"))
        *m->process = outer;
    return output;
}

static const Value *new_object(Machine *m, const Call *call)
{
    Str type = given(call, "typename") ? value_summary(m->arena, given(call, "typename")) : STR("");
    type = str_lower(m->arena, str_cut(&type, '['));
    str_take(&type, STR("system."));
    if (given(call, "property"))
        return given(call, "property");
    if (!text_is_known(type))
        return NULL;
    Call made = {.args.positional = items_given(m, call, "argumentlist")};
    return ev_call_method(m, ps_type_named(m, type), STR("new"), &made);
}

/* Set-Variable and Set-Alias. */
static const Value *set_name(Machine *m, const Call *call)
{
    const Value *name = given(call, "name"), *value = given(call, "value");
    Str prefix = ev_variant(call) ? STR("alias:") : STR("");
    FOR_ALTS (alt, ev_text(m, name ? name : m->unknown))
        ev_bind(m, str_concat(m->arena, prefix, str_lower(m->arena, alt->text)),
                value ? value : input_of(m, call));
    return m->none;
}

/* Push-Location and Pop-Location keep their stack as nested pairs. */
static const Value *push_location(Machine *m, const Call *call)
{
    (void)call;
    const Value *below = ev_get(m, m->own, STR("locations"));
    ev_set(m, m->own, STR("locations"), ev_pair(m, m->process->cwd, below ? below : m->none));
    return NULL;
}

static const Value *pop_location(Machine *m, const Call *call)
{
    (void)call;
    const Value *stack = ev_get(m, m->own, STR("locations"));
    stack = stack ? value_keep_kind(m->arena, stack, ALT_LIST) : NULL;
    if (stack && !ev_is_muted(m)) {
        process_chdir(m->analysis, m->process, ev_item(m, stack, value_number(m->arena, 0)));
        ev_set(m, m->own, STR("locations"), ev_item(m, stack, value_number(m->arena, 1)));
    }
    return m->none;
}

static const Value *from_json(Machine *m, const Call *call)
{
    Call *parse = ev_args(m, ps_joined(m, input_of(m, call), STR("\n")), NULL);
    return ev_call_native(m, STR("parse-json"), parse);
}

enum { STRINGS_CONCAT, STRINGS_JOIN, STRINGS_FORMAT };

/* String.Join, Concat and Format take their items as an array, or one by one. */
static const Value *of_strings(Machine *m, const Call *call)
{
    Items rest = ev_positional(call, ev_variant(call) != STRINGS_CONCAT);
    const Value *first = ev_argument(call, 0),
                *items = rest.count == 1 ? rest.items[0] : ev_tuple(m, rest);
    return ev_variant(call) == STRINGS_FORMAT
               ? ps_format(m, first, items)
               : ps_joined(m, items,
                           ev_variant(call) == STRINGS_JOIN ? value_summary(m->arena, first)
                                                            : STR(""));
}

const NamedNative ps_natives[] = {
    {STR_INIT("for-each-object"), for_each, NATIVE_IS_EXACT},
    {STR_INIT("where-object"), where, NATIVE_IS_EXACT},
    {STR_INIT("select-object"), select_items},
    {STR_INIT("write-output"), write_output, NATIVE_IS_EXACT},
    {STR_INIT("out-string"), as_string},
    {STR_INIT("invoke-expression"), invoke_expression},
    {STR_INIT("invoke-command"), invoke_block},
    {STR_INIT("import-module"), invoke_block, .variant = true},
    {STR_INIT("new-object"), new_object},
    {STR_INIT("set-variable"), set_name},
    {STR_INIT("set-alias"), set_name, .variant = true},
    {STR_INIT("push-location"), push_location},
    {STR_INIT("pop-location"), pop_location},
    {STR_INIT("convert-from-json"), from_json},
    {STR_INIT("join-strings"), of_strings, NATIVE_NEEDS_ARGUMENT, STRINGS_JOIN},
    {STR_INIT("concat-strings"), of_strings, NATIVE_NEEDS_ARGUMENT, STRINGS_CONCAT},
    {STR_INIT("format-strings"), of_strings, NATIVE_NEEDS_ARGUMENT, STRINGS_FORMAT},
    {{0}},
};
