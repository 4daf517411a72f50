/* Running a command: an alias, a function, a cmdlet, a script or a program, in that order. */
#include "lang/powershell/interpret.h"
#include "model/nested.h"
#include "policy/models/tables.h"
#include "policy/tables.h"

#define WORDS_SLOT STR(" words")

static Call function_call(Machine *m, const Ast *parameters, const PsInvocation *invocation)
{
    Call call = ps_bind_function(m, parameters, invocation->words);
    ev_add_keyword(m, &call, STR("args"), ev_tuple(m, ev_positional(&call, 0)));
    call.args.positional = (Values){0};
    ev_add_keyword(m, &call, STR("input"), invocation->input);
    return call;
}

static void declare_parameters(Machine *m, const Ast *parameters, const Call *call, bool is_known)
{
    for (size_t i = 0; i < parameters->count; i++) {
        const Ast *parameter = parameters->kids[i];
        const Value *value = ev_keyword(call, parameter->text);
        if (parameter->count > 2)
            ev_assign(m, m->frame->scope, parameter->kids[2],
                      value      ? value
                      : is_known ? m->none
                                 : m->input);
        else if (value && is_known)
            ev_set(m, m->frame->scope, parameter->text, value);
    }
}

void ps_bind_script(Machine *m, const Ast *parameters)
{
    const Value *passed = ev_get(m, m->frame->scope, WORDS_SLOT);
    PsInvocation invocation = {0};
    if (passed) {
        invocation.words = ev_args_of(m, passed)->args.positional;
        ev_set(m, m->frame->scope, WORDS_SLOT, NULL);
    } else {
        invocation.words = ps_words_of_texts(m, m->script->arguments);
        invocation.input = m->process->input;
    }
    Call call = function_call(m, parameters, &invocation);
    if (!passed || invocation.words.count || parameters->count > PS_AUTOMATIC_PARAMETERS)
        declare_parameters(m, parameters, &call, passed || m->script->arguments_known);
}

typedef struct {
    const PsInvocation *invocation;
    const Script *script;
    const Value *block;
} PsRun;

static void run_script(Machine *m, void *context)
{
    const PsRun *run = context;
    Values words = run->invocation->words;
    ev_set(m, m->frame->scope, WORDS_SLOT, value_list(m->arena, words.items, words.count, NULL));
    ev_run_script(m, (Unit){run->script->source, run->script->taint}, m->frame->scope);
}

/* NULL if there are none. */
static const Value *run_scripts(Machine *m, Scripts scripts, const PsInvocation *invocation)
{
    const Value *output = NULL;
    Cell *outer = m->frame->scope;
    RunState before = ev_save(m), after = {0};
    m->effects++;
    m->analysis->uncertain += scripts.count > 1;
    for (size_t i = 0; i < scripts.count && nesting_enter(m->analysis, m->process, m->site); i++) {
        ev_restore(m, before);
        if (!invocation->is_dotted) {
            m->frame->scope = ev_cell(m, CELL_MODULE);
            m->frame->scope->parent = outer;
        }
        PsRun run = {invocation, &scripts.items[i]};
        output = value_join(m->arena, output, ps_capture(m, run_script, &run, false));
        m->frame->scope = outer;
        ev_collect(m, &after);
        nesting_leave(m->analysis);
    }
    m->analysis->uncertain -= scripts.count > 1;
    if (output)
        ev_restore(m, after);
    return output;
}

const Value *ps_run_code(Machine *m, const Value *code, const PsInvocation *invocation)
{
    if (ev_is_muted(m))
        return m->unknown;
    Scripts scripts = nested_code(m->analysis, m->process, m->site, LANG_POWERSHELL, code);
    const Value *output = run_scripts(m, scripts, invocation);
    return output ? output : m->unknown;
}

static void run_dotted(Machine *m, void *context)
{
    const PsRun *run = context;
    const Ast *parameters = ev_cell_of(run->block)->function.node->kids[0];
    Call call = function_call(m, parameters, run->invocation);
    declare_parameters(m, parameters, &call, true);
    ps_run_inline(m, run->block);
}

static const Value *call_block(Machine *m, const Value *block, const PsInvocation *invocation)
{
    const Cell *function = ev_as_cell(block, CELL_FUNCTION);
    if (invocation->is_dotted)
        return ps_capture(m, run_dotted, &(PsRun){invocation, .block = block}, false);
    Call call = function_call(m, function->function.node->kids[0], invocation);
    return ev_call(m, block, &call);
}

static const Value *as_lines(Arena *arena, const Value *one, const void *context)
{
    (void)context;
    StrVec lines = text_lines(arena, alt_of(one).text);
    return lines.count == 1 ? value_text_like(arena, one, lines.items[0])
                            : list_of_texts(arena, one, lines, NULL);
}

static Str with_home(Arena *arena, Str word, const void *context)
{
    const Machine *m = context;
    Str home = place_home(arena, &m->analysis->place, process_platform(m->analysis, m->process));
    return strchr("/\\", str_at(word, 1)) ? path_expand_user(arena, home, word) : word;
}

static const Value *run_program(Machine *m, const Value *name, const PsInvocation *invocation)
{
    Values argv = {0}, words = ps_program_words(m, invocation->words);
    PUSH(m->arena, &argv, name);
    bool takes_files =
        ev_in_list(m, STR("powershell-globbed-programs"), path_name(alt_of(name).text));
    for (size_t i = 0; i < words.count; i++) {
        const Value *word = value_map_text(m->arena, words.items[i], with_home, m);
        Str text;
        if (takes_files && value_known_text(word, &text))
            word = value_text_like(m->arena, word, text_from_pattern(m->arena, text));
        PUSH(m->arena, &argv,
             value_with_taint(m->arena, word, (Taint){ev_real_taint(word), word->taint.host}));
    }
    Process child = *m->process;
    child.input = invocation->input ? ps_lines(m, invocation->input) : child.input;
    m->effects++;
    const Value *output = value_as_text(m->arena, command_run(m->analysis, &child, m->site, argv));
    return ev_assumed(m, ev_thaw(m, value_map(m->arena, output, as_lines, NULL)));
}

/* The name of its model, or of its verb's; else empty. */
static Str cmdlet_model(Machine *m, Str *name)
{
    const Policy *policy = m->analysis->policy;
    const Model *alias = policy_model(policy, MODEL_ALIAS, *name);
    *name = alias ? alias->name : *name;
    if (policy_named_model(policy, MODEL_CALL, *name))
        return *name;
    size_t dash = str_find_byte(*name, '-');
    Str family = str_concat(m->arena, str_slice(*name, 0, dash), STR("-*"));
    return dash != NOT_FOUND && policy_named_model(policy, MODEL_CALL, family) ? family : (Str){0};
}

static bool only_pretends(Machine *m, const Call *call, const Model *model)
{
    const Value *asked = ev_keyword(call, STR("whatif"));
    SlotId preference = ev_resolve(m, STR("whatifpreference"));
    if (!asked && preference && str_contains(model->params, STR("+whatif")))
        asked = ev_read(m, preference);
    return asked && ev_is_sure(asked) && value_truth(asked) == TRUTH_YES &&
           value_is(asked, ALT_NUMBER);
}

/* NULL if it is no cmdlet. `rm` and the like are aliases on Windows and programs elsewhere, so the
 * options say which is meant. */
static const Value *run_cmdlet(Machine *m, Str word, const PsInvocation *invocation)
{
    Str name = str_concat(m->arena, STR("ps."), word), modelled = cmdlet_model(m, &name);
    if (!modelled.len ||
        (!str_equal(name, modelled) && policy_model(m->analysis->policy, MODEL_COMMAND, word)))
        return NULL;
    const Model *model = policy_model(m->analysis->policy, MODEL_CALL, modelled);
    while (model->base && !model->params.len)
        model = model->base;
    bool is_foreign = false;
    Call call = ps_bind_cmdlet(m, model->params, invocation->words, &is_foreign);
    Items others = ev_positional(&call, 0);
    if ((is_foreign || (others.count && !model->native.len)) &&
        policy_model(m->analysis->policy, MODEL_COMMAND, word))
        return NULL;
    call.args.positional = (Values){0};
    ev_add_keyword(m, &call, STR("others"), others.count ? ev_tuple(m, others) : NULL);
    ev_add_keyword(m, &call, STR("piped"), invocation->input);
    ev_record_call(m, name, &call);
    if (only_pretends(m, &call, model))
        return m->none;
    if (!str_equal(name, modelled))
        ev_add_keyword(m, &call, STR("cmdlet"), value_text(m->arena, word));
    const Value *output = ev_apply_model(m, modelled, NULL, &call);
    bool is_silent = model->effects && !model->result && !model->name.len && !model->native.len;
    return is_silent ? m->none : output ? output : ev_result_of(m, &call);
}

static const Value *run_named(Machine *m, const Value *one, const PsInvocation *invocation)
{
    Str text = str_replace_byte(m->arena, alt_of(one).text, '\\', '/');
    Str lower = str_lower(m->arena, text);
    SlotId slot = ev_resolve(m, str_concat(m->arena, STR("alias:"), lower));
    slot = slot ? slot : ev_resolve(m, str_concat(m->arena, STR("function:"), lower));
    if (slot)
        return ps_invoke(m, ev_read(m, slot), invocation);
    /* A cmdlet may be qualified by its module. */
    bool is_qualified = str_starts(lower, STR("microsoft.powershell."));
    const Value *output = text_has(lower, '.') && !is_qualified
                              ? NULL
                              : run_cmdlet(m, is_qualified ? path_name(lower) : lower, invocation);
    if (output || ev_is_muted(m))
        return output ? output : m->unknown;
    const Value *path = value_text_like(m->arena, one, with_home(m->arena, text, m));
    if (str_ends(lower, STR(".ps1")) || str_ends(lower, STR(".psm1"))) {
        Scripts scripts = nested_file(m->analysis, m->process, m->site, LANG_POWERSHELL, path);
        output = run_scripts(m, scripts, invocation);
        return output ? output : m->unknown;
    }
    return run_program(m, path, invocation);
}

bool ps_is_code(Machine *m, const Value *one)
{
    return value_is(one, ALT_OBJECT) &&
           str_equal(alt_of(one).object->type, ev_role(m, "code-type"));
}

static const Value *invoke_one(Machine *m, const Value *one, const void *context)
{
    const PsInvocation *invocation = context;
    if (ev_as_cell(one, CELL_FUNCTION))
        return call_block(m, one, invocation);
    const Value *text = ev_text(m, one);
    if (ps_is_code(m, one))
        return ps_run_code(m, text, invocation);
    return value_is(one, ALT_TEXT) ? run_named(m, one, invocation) : ps_invoke(m, text, invocation);
}

const Value *ps_invoke(Machine *m, const Value *callee, const PsInvocation *invocation)
{
    return callee == m->nothing ? m->none : ev_dispatch(m, callee, invoke_one, invocation);
}

const Value *ps_eval_command(Machine *m, Ast *node)
{
    PsInvocation invocation = {.is_dotted = node->number};
    invocation.input = node->kids[0] ? ev_eval(m, node->kids[0]) : NULL;
    const Value *callee = ev_eval(m, node->kids[1]);
    invocation.words = ps_eval_words(m, node);
    return ps_invoke(m, callee, &invocation);
}

const Value *ps_eval_redirect(Machine *m, Ast *node)
{
    const Value *value = ev_eval(m, node->kids[0]), *file = ev_eval(m, node->kids[1]);
    bool keeps_output = node->number & REDIRECT_KEEPS_OUTPUT;
    if (!value_is(file, ALT_NONE)) {
        Call call = {0};
        ev_add_keyword(m, &call, STR("path"), file);
        ev_add_keyword(m, &call, STR("piped"), keeps_output ? m->unknown : value);
        ev_add_keyword(m, &call, STR("append"),
                       value_number(m->arena, node->number & REDIRECT_APPENDS));
        ev_apply_model(m, ev_role(m, "redirect"), NULL, &call);
    }
    return keeps_output ? value : m->none;
}
