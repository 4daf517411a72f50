/* Finding builtins and reading their options; and those that run code or steer the script. */
#include "lang/bash/builtins.h"
#include "lang/bash/conditions.h"
#include "lang/bash/expand.h"
#include "lang/bash/redirect.h"
#include "model/nested.h"

/* Reads one word of options, and returns the index of the next word. */
static size_t parse_cluster(Shell *shell, const Call *call, size_t at, const char *valued,
                            Options *options)
{
    Arena *arena = shell->arena;
    const Value *word = call->argv.items[at++];
    Str text = word->alts[0].text;
    for (size_t i = 1; i < text.len; i++) {
        Str letter = str_slice(text, i, i + 1);
        const Value *value = NULL;
        if (text_has(str_of(valued), letter.ptr[0])) {
            value = i + 1 < text.len        ? value_text_like(arena, word, str_skip(text, i + 1))
                    : at < call->argv.count ? call->argv.items[at++]
                                            : NULL;
            i = text.len;
        }
        if (text.ptr[0] == '+') {
            options->cleared = str_concat(arena, options->cleared, letter);
        } else {
            options->set = str_concat(arena, options->set, letter);
            PUSH(arena, &options->values, value);
        }
    }
    return at;
}

Options options_parse(Shell *shell, const Call *call, const char *valued)
{
    Options options = {.operands = 1};
    while (options.operands < call->argv.count) {
        const Value *word = call->argv.items[options.operands];
        Str text = word->alts[0].text;
        if (word->count > 1 || text.len < 2 || (text.ptr[0] != '-' && text.ptr[0] != '+') ||
            is_digit(text.ptr[1]))
            break;
        if (str_is(text, "--")) {
            options.operands++;
            break;
        }
        options.operands = parse_cluster(shell, call, options.operands, valued, &options);
    }
    return options;
}

bool options_have(const Options *options, char letter)
{
    return text_has(options->set, letter);
}

const Value *options_value(const Options *options, char letter)
{
    size_t at = str_find_last_byte(options->set, letter);
    return at == NOT_FOUND ? NULL : options->values.items[at];
}

void assign_named(Shell *shell, const Call *call, const Value *name, const Value *value,
                  bool is_array)
{
    State before = shell->state, after = {0};
    for (size_t i = 0; i < name->count; i++) {
        Assignment assignment = {.value = value, .is_array = is_array};
        shell->state = before;
        if (reference_parse(shell, call->site, name->alts[i].text, &assignment.target))
            assignment_apply(shell, &assignment);
        after = state_join(shell, &after, &shell->state);
    }
    shell->state = after;
}

static Outcome builtin_true(Shell *shell, const Call *call)
{
    (void)call;
    return outcome_of(shell, TRUTH_YES);
}

static Outcome builtin_false(Shell *shell, const Call *call)
{
    (void)call;
    return outcome_of(shell, TRUTH_NO);
}

static Outcome builtin_test(Shell *shell, const Call *call)
{
    return test_arguments(shell, call->node, call->argv);
}

/* Whether the status that `exit` or `return` gives is zero. */
static Truth given_status(const Call *call)
{
    int64_t status;
    if (call->argv.count != 2 || !value_known_number(call->argv.items[1], &status))
        return TRUTH_MAYBE;
    return status % 256 == 0 ? TRUTH_YES : TRUTH_NO;
}

static Outcome builtin_exit(Shell *shell, const Call *call)
{
    return call->argv.count > 2 ? outcome_of(shell, TRUTH_NO)
                                : scope_exit(shell, given_status(call));
}

static Outcome builtin_return(Shell *shell, const Call *call)
{
    if (!shell->returns)
        return outcome_of(shell, TRUTH_MAYBE);
    Outcome outcome = outcome_of(shell, given_status(call));
    outcome_add(shell, shell->returns, &outcome);
    State ended = state_limited(shell->state, REACH_ENDED);
    return (Outcome){ended, ended};
}

static Outcome builtin_break(Shell *shell, const Call *call)
{
    int64_t levels = 1;
    if (call->argv.count > 1 && !value_known_number(call->argv.items[1], &levels))
        levels = 1;
    return loop_jump(shell, levels, str_is(call->argv.items[0]->alts[0].text, "break"));
}

static Outcome builtin_eval(Shell *shell, const Call *call)
{
    Values words = {0};
    bool dashes = call->argv.count > 1 && str_is(call->argv.items[1]->alts[0].text, "--");
    for (size_t i = 1 + dashes; i < call->argv.count; i++)
        PUSH(shell->arena, &words, word_exported(shell, call->argv.items[i]));
    return run_code(shell, call->site, STR("eval"),
                    value_join_texts(shell->arena, words.items, words.count, STR(" ")));
}

static Outcome builtin_source(Shell *shell, const Call *call)
{
    size_t at = options_parse(shell, call, "p").operands;
    if (at == call->argv.count)
        return outcome_of(shell, TRUTH_NO);
    Process process = shell_process(shell);
    process.via = STR("source");
    Scripts scripts = nested_file(shell->analysis, &process, call->site, LANG_BASH,
                                  word_exported(shell, call->argv.items[at]));
    const Value *arguments = shell->state.arguments;
    bool has_arguments = at + 1 < call->argv.count;
    if (has_arguments)
        shell->state.arguments = value_list(shell->arena, call->argv.items + at + 1,
                                            call->argv.count - at - 1, call->plural);
    Outcome *returns = shell->returns, outcome = {0};
    shell->returns = &outcome;
    shell->sourcing++;
    Outcome end = run_scripts(shell, call->site, scripts, scripts.count == 0);
    shell->sourcing--;
    shell->returns = returns;
    outcome_add(shell, &outcome, &end);
    if (has_arguments)
        outcome.ok.arguments = outcome.failed.arguments = arguments;
    return outcome;
}

static Outcome builtin_exec(Shell *shell, const Call *call)
{
    size_t at = options_parse(shell, call, "a").operands;
    if (at == call->argv.count)
        return outcome_of(shell, TRUTH_YES);
    Call program = call_shifted(call, at);
    descriptor_write(shell, 1, call_program(shell, &program));
    return scope_exit(shell, TRUTH_MAYBE);
}

static const Value *program_path(Shell *shell, const Value *one, Str name, const void *context)
{
    (void)context;
    Str folder = text_has(name, '/') || text_is_unknown(name) ? STR("") : STR("/usr/bin/");
    return value_text_like(shell->arena, one, str_concat(shell->arena, folder, name));
}

/* Prints where the first of the programs is, which is all that a script goes on to use. */
static Outcome print_program_path(Shell *shell, const Call *call, size_t at)
{
    if (at < call->argv.count) {
        const Value *name = word_exported(shell, call->argv.items[at]);
        descriptor_write(shell, 1,
                         value_concat(shell->arena, shell_map(shell, name, program_path, NULL),
                                      shell_text(shell, STR("\n"))));
    }
    return outcome_of(shell, TRUTH_MAYBE);
}

static Outcome builtin_type(Shell *shell, const Call *call)
{
    Options options = options_parse(shell, call, "");
    if (options_have(&options, 'p') || options_have(&options, 'P'))
        return print_program_path(shell, call, options.operands);
    descriptor_write(shell, 1, shell_hole(shell, HOLE_OUTPUT));
    return outcome_of(shell, TRUTH_MAYBE);
}

/* `command` and `builtin` */
static Outcome builtin_command(Shell *shell, const Call *call)
{
    Options options = options_parse(shell, call, "");
    if (options_have(&options, 'v') || options_have(&options, 'V'))
        return print_program_path(shell, call, options.operands);
    if (options.operands == call->argv.count)
        return outcome_of(shell, TRUTH_YES);
    Call inner = call_shifted(call, options.operands);
    return call_command(shell, &inner);
}

static Outcome builtin_hash(Shell *shell, const Call *call)
{
    Options options = options_parse(shell, call, "p");
    const Value *path = options_value(&options, 'p');
    Str name;
    for (size_t i = options.operands; path && i < call->argv.count; i++)
        if (value_known_text(call->argv.items[i], &name))
            shell->state.programs = table_set(shell->arena, shell->state.programs, name, path);
    return outcome_of(shell, TRUTH_MAYBE);
}

static Outcome builtin_alias(Shell *shell, const Call *call)
{
    Arena *arena = shell->arena;
    for (size_t i = 1; i < call->argv.count; i++) {
        const Value *word = call->argv.items[i];
        for (size_t j = 0; j < word->count; j++) {
            Str text = word->alts[j].text, name = str_cut(&text, '=');
            const Value *other = j ? table_get(shell->state.aliases, name) : NULL;
            if (text.len)
                shell->state.aliases =
                    table_set(arena, shell->state.aliases, name,
                              value_join(arena, other, value_text_like(arena, word, text)));
        }
    }
    return outcome_of(shell, TRUTH_MAYBE);
}

static Outcome builtin_trap(Shell *shell, const Call *call)
{
    Options options = options_parse(shell, call, "");
    Str text;
    if (options.set.len || options.operands + 1 >= call->argv.count)
        return outcome_of(shell, TRUTH_MAYBE);
    const Value *code = call->argv.items[options.operands];
    int64_t signal_number;
    if (!value_known_text(code, &text) ||
        (text.len && !str_is(text, "-") && !str_to_int(text, &signal_number)))
        trap_add(shell, call->site, word_exported(shell, code));
    return outcome_of(shell, TRUTH_YES);
}

/* Only `printf -v` comes here. */
static Outcome assign_formatted(Shell *shell, const Call *call)
{
    Options options = options_parse(shell, call, "v");
    Call plain = call_shifted(call, options.operands - 1);
    plain.argv.items =
        arena_copy(shell->arena, plain.argv.items, plain.argv.count * sizeof(Value *));
    plain.argv.items[0] = call->argv.items[0];
    const Value *name = options_value(&options, 'v');
    const Value *text = value_from(shell->arena, call_program(shell, &plain), call->site);
    if (name)
        assign_named(shell, call, name, text, false);
    return outcome_of(shell, TRUTH_MAYBE);
}

static const struct {
    const char *names;
    Builtin *run;
} builtins[] = {
    {"[ test", builtin_test},
    {"cd", builtin_cd},
    {": true", builtin_true},
    {"false", builtin_false},
    {"declare typeset local export readonly", builtin_declare},
    {"unset", builtin_unset},
    {"set", builtin_set},
    {"shopt", builtin_shopt},
    {"shift", builtin_shift},
    {"let", builtin_let},
    {"exit", builtin_exit},
    {"return", builtin_return},
    {"break continue", builtin_break},
    {"eval", builtin_eval},
    {". source", builtin_source},
    {"exec", builtin_exec},
    {"command builtin", builtin_command},
    {"type", builtin_type},
    {"hash", builtin_hash},
    {"alias", builtin_alias},
    {"trap", builtin_trap},
    {"pushd", builtin_pushd},
    {"popd", builtin_popd},
    {"pwd", builtin_pwd},
    {"read", builtin_read},
    {"mapfile readarray", builtin_mapfile},
    {"getopts", builtin_getopts},
};

Builtin *builtin_find(const Call *call)
{
    Str name = call->argv.items[0]->alts[0].text;
    if (str_is(name, "printf") && call->argv.count > 1 &&
        str_starts(call->argv.items[1]->alts[0].text, STR("-v")))
        return assign_formatted;
    for (size_t i = 0; name.len && i < COUNT_OF(builtins); i++)
        if (str_among(name, builtins[i].names))
            return builtins[i].run;
    return NULL;
}
