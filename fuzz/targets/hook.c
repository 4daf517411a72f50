/* What a coding agent sends to the hook, and its settings file. The first byte picks the agent. */
#include "hook/hook.h"
#include "hook/settings.h"
#include "support/properties.h"

static const Agent *agent_for(char choice)
{
    size_t count = 1;
    while (table_agents[count].present)
        count++;
    return &table_agents[(unsigned char)(choice - '0') % count];
}

static void answer_call(Arena *arena, const Agent *agent, Str message)
{
    HookCall call;
    if (hook_read(arena, agent, message, &call).len)
        return;
    hook_is_read_only_stile(arena, &call);
    HookContext context = {default_policy(), fuzz_session};
    HookDecision decision = hook_decide(arena, &context, &call);
    require_printable(decision.reason);
    REQUIRE(decision.verdict != VERDICT_ASK || agent_can_ask(call.agent, call.event));

    /* Silence is consent. */
    Str answer = hook_answer(arena, call.agent, &decision);
    if (answer.len || decision.verdict != VERDICT_ALLOW)
        require_json(arena, answer);
    if (is_done_twice(message))
        REQUIRE(hook_decide(arena, &context, &call).verdict == decision.verdict);
}

static void edit_settings(Arena *arena, const Agent *agent, Str text)
{
    Str words[] = {STR("/usr/bin/stile"), STR("hook"), str_of(agent->name)};
    Settings settings = {agent, text, {words, COUNT_OF(words)}};
    SettingsEdit installed = settings_install(arena, &settings);
    if (installed.problem.len)
        return;
    settings.text = installed.text;
    REQUIRE(settings_inspect(arena, &settings).words.count > 0);
    REQUIRE(str_equal(settings_install(arena, &settings).text, installed.text));

    SettingsEdit removed = settings_uninstall(arena, &settings);
    REQUIRE(removed.problem.len == 0);
    settings.text = removed.text;
    REQUIRE(settings_inspect(arena, &settings).words.count == 0);
}

void fuzz(Arena *arena, Str input)
{
    const Agent *agent = agent_for(str_at(input, 0));
    answer_call(arena, agent, str_skip(input, 1));
    if (!agent->installed_as)
        edit_settings(arena, agent, str_skip(input, 1));
}
