#include "hook/agents.h"

const Agent *agent_named(Str name)
{
    for (const Agent *agent = table_agents; agent->present; agent++)
        if (str_is(name, agent->name))
            return agent;
    return NULL;
}

const char *agent_names(Arena *arena)
{
    Buf names = {arena};
    for (const Agent *agent = table_agents; agent->present; agent++)
        buf_format(&names, agent == table_agents ? "%s" : " %s", agent->name);
    return buf_str(&names).ptr;
}

const HookEvent *agent_event(const Agent *agent, Str name)
{
    for (const HookEvent *event = agent->events; event->present; event++)
        if (!name.len || str_is(name, event->name) || str_equal(name, str_of(event->alias)))
            return event;
    return NULL;
}

const Agent *agent_calling(const Agent *registered, Str event)
{
    if (agent_event(registered, event))
        return registered;
    for (const Agent *agent = table_agents; agent->present; agent++)
        if (str_is(str_of(agent->installed_as), registered->name) && agent_event(agent, event))
            return agent;
    return registered;
}

/* Agents load each other's hooks. An event under another spelling comes from one of those, which
 * may not honour `ask`. */
bool agent_can_ask(const Agent *agent, Str event)
{
    const HookEvent *own = agent_event(agent, event);
    return own && own->can_ask;
}

Str agent_fill(Arena *arena, const char *template, const TemplateFilling *fillings)
{
    Buf out = {arena};
    for (Str rest = str_of(template); rest.len;) {
        const TemplateFilling *filling = fillings;
        while (filling->mark && !str_take(&rest, str_of(filling->mark)))
            filling++;
        buf_add(&out, filling->mark ? filling->text : str_slice(rest, 0, 1));
        rest = str_skip(rest, !filling->mark);
    }
    return buf_str(&out);
}
