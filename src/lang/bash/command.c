/* Simple commands: expanding their words, and finding what their first word names. */
#include "lang/bash/builtins.h"
#include "lang/bash/expand.h"
#include "lang/bash/redirect.h"
#include "model/apply.h"
#include "model/files.h"
#include "value/codec.h"
#include "value/path.h"

typedef VEC(Shadowed) ShadowedVec;

static const Value *unfilled(Shell *shell, const Value *one, Str text, const void *context)
{
    (void)context;
    return text_is_filled_hole(text) ? value_text_like(shell->arena, one, str_slice(text, 0, 1))
                                     : one;
}

const Value *word_exported(Shell *shell, const Value *word)
{
    return shell_map(shell, shell_export(shell, word), unfilled, NULL);
}

static Values argv_exported(Shell *shell, Values argv)
{
    Values exported = {NEW_ARRAY(shell->arena, const Value *, argv.count), argv.count, argv.count};
    for (size_t i = 0; i < argv.count; i++)
        exported.items[i] = word_exported(shell, argv.items[i]);
    return exported;
}

Call call_shifted(const Call *call, size_t count)
{
    Call shifted = *call;
    shifted.argv.items += count;
    shifted.argv.count -= count;
    shifted.argv.capacity = shifted.argv.count;
    return shifted;
}

static Call call_renamed(Shell *shell, const Call *call, const Value *name)
{
    Call renamed = *call;
    renamed.argv.items = arena_copy(shell->arena, call->argv.items, call->argv.count * sizeof name);
    renamed.argv.capacity = renamed.argv.count;
    renamed.argv.items[0] = name;
    return renamed;
}

/* Whether the effects from `first` on delete a tree, or many files, in the current directory. */
static bool sweeps_directory(Shell *shell, size_t first)
{
    const Effects *effects = &shell->analysis->effects;
    const Value *cwd = shell->state.cwd;
    for (size_t i = first; i < effects->count; i++) {
        const Effect *effect = effects->items[i];
        if (effect->kind != EFFECT_DELETE || !(effect->recursive || text_has_glob(effect->path)))
            continue;
        for (size_t j = 0; j < cwd->count; j++)
            if (path_within(effect->path, cwd->alts[j].text))
                return true;
    }
    return false;
}

const Value *call_program(Shell *shell, const Call *call)
{
    Process process = shell_process(shell);
    Values argv = argv_exported(shell, call->argv);
    size_t first = shell->analysis->effects.count;
    const Value *output = command_run(shell->analysis, &process, call->site, argv);
    if (shell->state.stranded && sweeps_directory(shell, first)) {
        process.cwd = shell->state.stranded;
        shell->analysis->uncertain++;
        command_run(shell->analysis, &process, call->site, argv);
        shell->analysis->uncertain--;
    }
    return output;
}

static void record_builtin(Shell *shell, const Call *call, Str name)
{
    Process process = shell_process(shell);
    process.via = name;
    Effect *effect = emit(shell->analysis, &process, call->site, EFFECT_EXEC);
    Values argv = argv_exported(shell, call->argv);
    effect->name = name;
    effect->args = argv.items;
    effect->arg_count = argv.count;
}

/* Asking a program about a listed entry is a test of it, unless the program changes something. */
static void note_filter(Shell *shell, Str name, size_t first)
{
    const Effects *effects = &shell->analysis->effects;
    for (size_t i = first; i < effects->count; i++)
        if (effects->items[i]->kind != EFFECT_EXEC && effects->items[i]->kind != EFFECT_READ)
            return;
    shell->filters += !str_among(name, "echo printf");
}

/* As `eval "$name=\$value"` has: an assignment to a variable whose name we do not know. */
static bool is_unnamed_assignment(const Call *call)
{
    const Value *word = call->argv.items[0];
    Str text = word->alts[0].text, name = str_cut(&text, '=');
    for (size_t i = 0; i < name.len; i++)
        if (!is_word(name.ptr[i]) && !is_hole(name.ptr[i]))
            return false;
    const ShPart *written = call->node->arguments.items[0].word.parts;
    return call->argv.count == 1 && written && written->kind == SH_TEXT &&
           text_has(written->text, '=') && !text_is_known(name) && !text_has(name, HOLE_LOST) &&
           !(word->taint.kinds & TAINT_NETWORK);
}

/* A script that starts itself in a new process, before any test that could end the chain. */
static void check_self_spawning(Shell *shell, const Call *call)
{
    if (!shell->forks || shell->decisions)
        return;
    bool by_shell = call->argv.count > 1 && str_among(call->argv.items[0]->alts[0].text, "bash sh");
    const Value *program = word_exported(shell, call->argv.items[by_shell]);
    if (!by_shell && !text_has(program->alts[0].text, '/'))
        return;
    Process process = shell_process(shell);
    if (alt_equal(files_resolve(shell->analysis, &process, program)->alts[0],
                  script_path(shell)->alts[0]))
        emit_action(shell->analysis, &process, call->site, STR("system.fork-bomb"), NULL);
}

/* After `2>&1`, a failure prints a message, and that can quote the arguments. */
static Outcome with_complaint(Shell *shell, Str name, Outcome outcome)
{
    if (descriptor_is_captured(shell, 2) && !str_among(name, "echo false"))
        outcome.failed.output =
            output_add(shell, outcome.failed.output, shell_hole(shell, HOLE_OUTPUT));
    return outcome;
}

/* The call's first word has one alternative. */
static Outcome call_one_command(Shell *shell, const Call *call)
{
    Str name = call->argv.items[0]->alts[0].text;
    Builtin *builtin = builtin_find(call);
    if (builtin) {
        record_builtin(shell, call, name);
        return with_complaint(shell, name, builtin(shell, call));
    }
    if (is_unnamed_assignment(call))
        return outcome_of(shell, TRUTH_MAYBE);
    check_self_spawning(shell, call);
    const Value *hashed = table_get(shell->state.programs, name);
    Call program = *call;
    for (size_t i = 0; hashed && i < hashed->count; i++)
        if (hashed->alts[i].kind == ALT_TEXT)
            program = call_renamed(shell, call,
                                   value_join(shell->arena, program.argv.items[0],
                                              value_alt(shell->arena, hashed, i)));
    size_t first = shell->analysis->effects.count;
    const Value *output = call_program(shell, &program);
    if (shell->may_be_dash)
        output = value_join(shell->arena, output, dash_output(shell, call));
    descriptor_write(shell, 1, output);
    if (shell->listed)
        note_filter(shell, name, first);
    return with_complaint(shell, name, outcome_of(shell, TRUTH_MAYBE));
}

/* Tries each alternative of the call's first word from the same state. */
static Outcome call_each_name(Shell *shell, const Call *call, Builtin *call_one)
{
    const Value *names = call->argv.items[0];
    if (names->count == 1)
        return call_one(shell, call);
    State before = shell->state;
    Outcome result = {0};
    shell->analysis->uncertain++;
    for (size_t i = 0; i < names->count; i++) {
        Call one = call_renamed(shell, call, value_alt(shell->arena, names, i));
        shell->state = before;
        Outcome outcome = call_one(shell, &one);
        outcome_add(shell, &result, &outcome);
    }
    shell->analysis->uncertain--;
    return result;
}

Outcome call_command(Shell *shell, const Call *call)
{
    budget_enter(shell->budget);
    Outcome outcome = call_each_name(shell, call, call_one_command);
    budget_leave(shell->budget);
    return outcome;
}

static Outcome call_function_or_command(Shell *shell, const Call *call)
{
    const Value *name = call->argv.items[0];
    const Value *functions = table_get(shell->state.functions, name->alts[0].text);
    State before = shell->state;
    Outcome result = {0};
    size_t count = functions ? functions->count : 1;
    shell->analysis->uncertain += count > 1;
    for (size_t i = 0; i < count; i++) {
        shell->state = before;
        Outcome outcome = functions && functions->alts[i].kind == ALT_PRIVATE
                              ? function_call(shell, functions->alts[i].pointer, call)
                              : call_one_command(shell, call);
        outcome_add(shell, &result, &outcome);
    }
    shell->analysis->uncertain -= count > 1;
    if (name->taint.kinds & TAINT_ASSUMED) /* as in `if ${FORCE:-false}` */
        result.ok = result.failed = outcome_state(shell, &result);
    return result;
}

static const Value *quote_word(Shell *shell, const Value *one, Str text, const void *context)
{
    (void)context;
    return value_text_like(shell->arena, one, codec_shell_quote(shell->arena, text));
}

/* Whether aliases are expanded depends on options and on the shell, so take both readings. */
static Outcome call_alias(Shell *shell, const Call *call, Str name, const Value *alias)
{
    Arena *arena = shell->arena;
    Values words = {0};
    PUSH(arena, &words, alias);
    for (size_t i = 1; i < call->argv.count; i++)
        PUSH(arena, &words, shell_map(shell, call->argv.items[i], quote_word, NULL));
    State before = shell->state;
    shell->state.aliases = table_set(arena, before.aliases, name, NULL);
    shell->analysis->uncertain++;
    Outcome outcome = run_code(shell, call->site, STR("alias"),
                               value_join_texts(arena, words.items, words.count, STR(" ")));
    outcome.ok.aliases = outcome.failed.aliases = before.aliases;
    shell->state = before;
    Outcome plain = call_each_name(shell, call, call_function_or_command);
    shell->analysis->uncertain--;
    outcome_add(shell, &outcome, &plain);
    return outcome;
}

static Outcome dispatch(Shell *shell, const Call *call)
{
    Str name;
    if (shell->state.aliases && word_is_plain(&call->node->arguments.items[0].word, &name)) {
        const Value *alias = table_get(shell->state.aliases, name);
        alias = alias ? value_if_filled(shell, alias) : NULL;
        if (alias)
            return call_alias(shell, call, name, alias);
    }
    return call_each_name(shell, call, call_function_or_command);
}

static Readings declared_word(Shell *shell, Call *call, const ShAssignment *syntax)
{
    Arena *arena = shell->arena;
    Declared declared = {.assignment = assignment_expand(shell, syntax)};
    const Value *word = shell_text(shell, str_concat(arena, syntax->name, STR("=")));
    declared.word = value_concat(arena, word, declared.assignment.value);
    PUSH(arena, &call->declared, declared);
    Readings readings = {0};
    PUSH(arena, &readings, (Fields){0});
    PUSH(arena, &readings.items[0].words, declared.word);
    return readings;
}

static Readings expand_arguments(Shell *shell, Call *call)
{
    Readings readings = {0};
    for (size_t i = 0; i < call->node->arguments.count; i++) {
        const ShArgument *argument = &call->node->arguments.items[i];
        readings_extend(shell, &readings,
                        argument->assignment ? declared_word(shell, call, argument->assignment)
                                             : expand_word(shell, &argument->word));
    }
    if (readings.count == 0)
        PUSH(shell->arena, &readings, (Fields){0});
    return readings;
}

static Outcome assign_only(Shell *shell, const ShNode *node)
{
    for (size_t i = 0; i < node->assignments.count; i++) {
        Assignment assignment = assignment_expand(shell, &node->assignments.items[i]);
        assignment_apply(shell, &assignment);
    }
    return outcome_of(shell, TRUTH_MAYBE);
}

/* Assignments before a command last only as long as it does. */
static Outcome dispatch_with_assignments(Shell *shell, const Call *call)
{
    ShadowedVec shadowed = {0};
    for (size_t i = 0; i < call->node->assignments.count; i++) {
        Assignment assignment = assignment_expand(shell, &call->node->assignments.items[i]);
        Str name = assignment.target.name;
        PUSH(shell->arena, &shadowed, variable_shadow(shell, name));
        variable_set_attributes(shell, name, variable_attributes(shell, name) | ATTRIBUTE_EXPORT);
        assignment_apply(shell, &assignment);
    }
    Outcome outcome = dispatch(shell, call);
    if (shell->reads_last_word) {
        const Value *last = call->argv.items[call->argv.count - 1];
        outcome.ok.variables = table_set(shell->arena, outcome.ok.variables, STR("_"), last);
        outcome.failed.variables =
            table_set(shell->arena, outcome.failed.variables, STR("_"), last);
    }
    bool persists = shell->may_be_dash &&
                    str_among(call->argv.items[0]->alts[0].text, ": . eval export readonly set");
    for (size_t i = shadowed.count; i-- > 0;) {
        variable_restore(shell, &outcome.ok, &shadowed.items[i], !persists);
        variable_restore(shell, &outcome.failed, &shadowed.items[i], !persists);
    }
    return outcome;
}

static Outcome run_readings(Shell *shell, Call *call, Readings readings)
{
    State before = shell->state;
    Outcome result = {0};
    shell->analysis->uncertain += readings.count > 1;
    for (size_t i = 0; i < readings.count; i++) {
        shell->state = before;
        call->argv = readings.items[i].words;
        call->plural = readings.items[i].plural;
        Outcome outcome = call->argv.count ? dispatch_with_assignments(shell, call)
                                           : assign_only(shell, call->node);
        outcome_add(shell, &result, &outcome);
    }
    shell->analysis->uncertain -= readings.count > 1;
    return result;
}

static bool is_bare_exec(Readings readings)
{
    Values words = readings.items[0].words;
    Str name;
    return readings.count == 1 && words.count == 1 && value_known_text(words.items[0], &name) &&
           str_is(name, "exec");
}

Outcome run_simple(Shell *shell, const ShNode *node)
{
    Call call = {node, site_of(shell, node->span)};
    Readings readings = expand_arguments(shell, &call);
    if (node->redirects.count == 0)
        return run_readings(shell, &call, readings);
    if (is_bare_exec(readings)) {
        redirect_keep(shell, node);
        return run_readings(shell, &call, readings);
    }
    State before = shell->state;
    Redirection redirection = redirect_begin(shell, node);
    /* A program's redirections are expanded in its own process, so what they assign may be lost. */
    if (shell->state.variables != before.variables)
        shell->state.variables = state_join(shell, &shell->state, &before).variables;
    Outcome outcome = run_readings(shell, &call, readings);
    redirect_end(shell, &redirection, &outcome);
    return outcome;
}
