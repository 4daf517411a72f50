/* A command's words, by the roles that its entry in rules/safe.yaml gives them. */
#include "safe/command.h"

#include "policy/models/tables.h"

typedef struct {
    Proof *proof;
    const Model *model;
    SafeWords words, operands;
    size_t next;
    bool is_deep, has_pattern;
} SafeCall;

static const ModelOption *option_spelled(const SafeCall *call, Str spelling)
{
    for (size_t i = 0; i < call->model->option_count; i++)
        for (Str rest = call->model->options[i].spellings; rest.len;)
            if (str_equal(str_cut(&rest, ' '), spelling))
                return &call->model->options[i];
    return NULL;
}

static bool fills_role(SafeCall *call, Str role, SafeWord word)
{
    Proof *proof = call->proof;
    Arena *arena = proof->arena;
    call->has_pattern |= str_among(role, "pattern script");
    if (str_is(role, "only"))
        PUSH(arena, &proof->only, word.text);
    if (str_among(role, "text pattern only"))
        return !word.is_glob;
    if (str_is(role, "script"))
        return !word.is_glob &&
               proof_lists(proof, str_concat(arena, proof->program, STR("-safe-scripts")).ptr,
                           word.text);
    if (str_is(role, "folder"))
        return proof_enter(proof, word);
    if (str_is(role, "revision")) {
        SafeWord file = {str_skip(word.text, str_find_last_byte(word.text, ':') + 1), word.is_glob};
        return proof_path(proof, word, USE_TRACKED) && proof_path(proof, file, USE_TRACKED);
    }
    if (str_is(role, "file"))
        return str_is(word.text, "-") ||
               proof_path(proof, word, call->is_deep ? USE_TREE : USE_FILE);
    if (str_is(role, "tree"))
        return proof_path(proof, word, call->is_deep || proof->only.count ? USE_TREE : USE_VISIBLE);
    return str_is(role, "name") && proof_path(proof, word, USE_NAME);
}

/* `attached` is NULL unless the value is in the option's own word. */
static bool take_option(SafeCall *call, const ModelOption *option, const Str *attached)
{
    if (!option || (option->kind == OPTION_FLAG && attached))
        return false;
    if (attached)
        return fills_role(call, option->name, (SafeWord){*attached});
    if (option->kind == OPTION_VALUE)
        return call->next < call->words.count &&
               fills_role(call, option->name, call->words.items[call->next++]);
    call->is_deep |= str_is(option->name, "deep");
    return true;
}

/* Nothing may be abbreviated. */
static bool take_options(SafeCall *call, SafeWord word)
{
    Str value = word.text, name = str_cut(&value, '=');
    int64_t number;
    /* The shell leaves `--include=*.c` alone, unless a file has a name like it. */
    if (word.is_glob && !(str_starts(name, STR("--")) && name.len < word.text.len &&
                          text_is_known(text_from_pattern(call->proof->arena, name)) &&
                          proof_path(call->proof, word, USE_NAME)))
        return false;
    if (str_starts(name, STR("--")))
        return take_option(call, option_spelled(call, name),
                           name.len < word.text.len ? &value : NULL);
    if (call->model->parse & PARSE_WHOLE)
        return take_option(call, option_spelled(call, word.text), NULL);
    if (str_to_int(word.text, &number) && option_spelled(call, STR("-NUMBER")))
        return true;
    for (Str rest = str_skip(word.text, 1); rest.len;) {
        const ModelOption *option = option_spelled(call, (Str){(char[]){'-', rest.ptr[0]}, 2});
        rest = str_skip(rest, 1);
        if (option && option->kind != OPTION_FLAG && rest.len)
            return take_option(call, option, &rest);
        if (!take_option(call, option, NULL))
            return false;
    }
    return true;
}

static bool enter_subcommand(SafeCall *call, Str name)
{
    for (size_t i = 0; i < call->model->subcommand_count; i++) {
        for (Str rest = call->model->subcommands[i].name; rest.len;) {
            if (str_equal(str_trim(str_cut(&rest, ',')), name)) {
                call->model = &call->model->subcommands[i];
                return true;
            }
        }
    }
    return false;
}

static bool take_words(SafeCall *call)
{
    bool options_ended = call->model->parse & PARSE_NONE;
    while (call->next < call->words.count) {
        SafeWord word = call->words.items[call->next++];
        if (!options_ended && str_is(word.text, "--") && !(call->model->parse & PARSE_WHOLE)) {
            options_ended = true;
        } else if (!options_ended && str_at(word.text, 0) == '-' && word.text.len > 1) {
            if (!take_options(call, word))
                return false;
        } else if (call->model->subcommand_count) {
            if (!enter_subcommand(call, word.text))
                return false;
        } else {
            PUSH(call->proof->arena, &call->operands, word);
        }
    }
    return call->model->subcommand_count == 0;
}

static bool take_operands(SafeCall *call, bool has_input)
{
    size_t next = 0;
    for (Str rest = call->model->params; rest.len;) {
        Str role = str_cut(&rest, ' ');
        bool takes_all = str_ends(role, STR("*"));
        role.len -= takes_all;
        if (call->has_pattern && str_among(role, "pattern script"))
            continue;
        bool is_absent = next == call->operands.count;
        if (is_absent && str_is(role, "folder"))
            return false;
        /* Most programs then take the current directory, and git shows all of its own. */
        bool reads_here =
            str_is(role, "revision") || (is_absent && (str_is(role, "name") || call->is_deep ||
                                                       (str_is(role, "tree") && !has_input)));
        if (reads_here &&
            !fills_role(call, role,
                        (SafeWord){str_is(role, "revision") ? call->proof->analysis->place.workspace
                                                            : STR(".")}))
            return false;
        for (bool first = true; next < call->operands.count && (first || takes_all); first = false)
            if (!fills_role(call, role, call->operands.items[next++]))
                return false;
    }
    return next == call->operands.count;
}

const Model *proof_entry(const Proof *proof, Str program)
{
    Str name = str_concat(proof->arena, STR("safe/"), program);
    return policy_model(proof->analysis->policy, MODEL_COMMAND, name);
}

bool proof_command(Proof *proof, SafeWords words, bool has_input)
{
    proof->program = words.items[0].text;
    proof->only = (StrVec){0};
    SafeCall call = {proof, proof_entry(proof, proof->program), words, .next = 1};
    return call.model && take_words(&call) && take_operands(&call, has_input) &&
           (!str_is(proof->program, "git") || proof_repository(proof));
}
