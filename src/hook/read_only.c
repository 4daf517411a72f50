/* The stile commands that a hook never blocks. Any other is judged like any program. */
#include "hook/hook.h"
#include "hook/words.h"

static const struct {
    const char *command, *subcommands;
    bool takes_names; /* operands that are not files */
} commands[] = {
    {"check"},
    {"explain"},
    {"doctor"},
    {"why"},
    {"--version"},
    {"--help"},
    {"help", NULL, true},
    {"rules", "list show", true},
    {"rules", "test"},
    {"policy", "show check"},
    {"log", "show stats verify"},
    {"hook", "status", true},
};

/* None of these names a file. */
static const char harmless_options[] = "-c --code --lang --format --since --until --verdict --rule "
                                       "--agent --task --last --head --from";
static const char harmless_flags[] = "-h --help --no-log";

static bool are_harmless(const Str *words, size_t count, bool takes_names)
{
    for (size_t i = 0; i < count; i++) {
        Str name = str_slice(words[i], 0, str_find_byte(words[i], '='));
        if (str_among(name, harmless_options))
            i += name.len == words[i].len;
        else if (!str_among(words[i], harmless_flags) &&
                 !(takes_names && is_alpha(str_at(words[i], 0))))
            return false;
    }
    return true;
}

static bool is_read_only(StrVec words)
{
    if (words.count < 2 || !str_is(words.items[0], "stile"))
        return false;
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        size_t used = commands[i].subcommands ? 3 : 2;
        if (words.count >= used && str_is(words.items[1], commands[i].command) &&
            (used == 2 || str_among(words.items[2], commands[i].subcommands)))
            return are_harmless(words.items + used, words.count - used, commands[i].takes_names);
    }
    return false;
}

bool hook_is_read_only_stile(Arena *arena, const HookCall *call)
{
    if (!call->tool.arguments || !str_contains(call->tool.arguments->raw, STR("stile ")))
        return false;
    Steps steps = {0};
    tool_steps(arena, NULL, &call->tool, &steps);
    const Step *step = steps.items;
    return steps.count == 1 && step->kind == STEP_CODE && !step->typed &&
           language_is_shell(step->language) && is_read_only(plain_words(arena, step->code.text));
}
