/* Making and reading a call's arguments. */
#include "eval/eval.h"

Call *ev_args(Machine *m, const Value *first, const Value *second)
{
    Call *call = NEW(m->arena, Call);
    if (first)
        PUSH(m->arena, &call->args.positional, first);
    if (second)
        PUSH(m->arena, &call->args.positional, second);
    return call;
}

Call *ev_args_on(Machine *m, const Value *self, const Value *first)
{
    bool is_argument = m->semantics->self_is_argument;
    Call *call = ev_args(m, is_argument ? self : NULL, first);
    call->args.self = is_argument ? NULL : self;
    return call;
}

Call ev_call_after(const Call *call, size_t count)
{
    Call rest = *call;
    rest.args.positional = values_slice(call->args.positional, count, SIZE_MAX);
    return rest;
}

Items ev_positional(const Call *call, size_t first)
{
    Values given = values_slice(call->args.positional, first, SIZE_MAX);
    return (Items){given.items, .count = given.count, call->more};
}

const Value *ev_keyword(const Call *call, Str name)
{
    for (size_t i = call->args.keywords.count; i-- > 0;)
        if (str_equal(call->args.keywords.items[i].name, name))
            return call->args.keywords.items[i].value;
    return NULL;
}

const Value *ev_named(const Call *call, size_t position)
{
    Str params = call->args.keywords.count ? call->params : (Str){0};
    while (params.len && position--)
        str_cut(&params, ' ');
    return params.len ? ev_keyword(call, str_cut(&params, ' ')) : NULL;
}

const Value *ev_argument(const Call *call, size_t position)
{
    if (position < call->args.positional.count)
        return call->args.positional.items[position];
    const Value *named = ev_named(call, position);
    return named ? named : call->more;
}

static void add_positional(Machine *m, Call *call, const Value *value)
{
    if (call->more) /* see list_concat() */
        PUSH(m->arena, &call->args.positional, value_with_plural(m->arena, call->more, true));
    call->more = NULL;
    PUSH(m->arena, &call->args.positional, value);
}

Call ev_call_joined(Machine *m, const Call *first, const Call *second)
{
    Call whole = *first;
    whole.node = NULL;
    whole.args = (Arguments){first->args.self ? first->args.self : second->args.self,
                             values_slice(first->args.positional, 0, SIZE_MAX)};
    size_t pairs = (1 + first->args.keywords.count) * (1 + second->args.keywords.count);
    budget_spend(m->budget,
                 (first->args.positional.count + second->args.positional.count + pairs) / 8);
    for (size_t i = 0; i < second->args.positional.count; i++)
        add_positional(m, &whole, second->args.positional.items[i]);
    whole.more = value_join(m->arena, whole.more, second->more);
    for (size_t i = 0; i < first->args.keywords.count; i++)
        if (!ev_keyword(second, first->args.keywords.items[i].name))
            PUSH(m->arena, &whole.args.keywords, first->args.keywords.items[i]);
    for (size_t i = 0; i < second->args.keywords.count; i++)
        PUSH(m->arena, &whole.args.keywords, second->args.keywords.items[i]);
    whole.more_keywords = value_join(m->arena, first->more_keywords, second->more_keywords);
    return whole;
}

static void spread(Machine *m, Call *call, const Value *sequence)
{
    Items items = ev_elements(m, sequence);
    budget_spend(m->budget, items.count / 8);
    for (size_t i = 0; i < items.count; i++)
        add_positional(m, call, items.items[i]);
    call->more = value_join(m->arena, call->more, items.rest);
}

Call *ev_args_of(Machine *m, const Value *sequence)
{
    Call *call = NEW(m->arena, Call);
    spread(m, call, sequence);
    return call;
}

const Value *ev_nth_argument(const Call *call, size_t index)
{
    if (index < call->args.positional.count)
        return call->args.positional.items[index];
    index -= call->args.positional.count;
    return index < call->args.keywords.count ? call->args.keywords.items[index].value : NULL;
}

void ev_add_keyword(Machine *m, Call *call, Str name, const Value *value)
{
    if (value)
        PUSH(m->arena, &call->args.keywords, (Keyword){name, value});
}

void ev_set_keywords(Machine *m, Cell *cell, const Call *call)
{
    for (size_t i = 0; i < call->args.keywords.count; i++)
        ev_set(m, cell, call->args.keywords.items[i].name, call->args.keywords.items[i].value);
}

void ev_spread_keywords(Machine *m, Call *call, const Value *mapping)
{
    Entries entries = {0};
    ev_add_entries(m, &entries, mapping);
    call->more_keywords = value_join(m->arena, call->more_keywords, entries.rest);
    for (size_t i = 0; i < entries.keys.count; i++) {
        Str name;
        if (value_known_text(entries.keys.items[i], &name) && name.len)
            ev_add_keyword(m, call, name, entries.items.items[i]);
        else
            call->more_keywords = value_join(m->arena, call->more_keywords, entries.items.items[i]);
    }
}

Call ev_eval_arguments(Machine *m, Ast *node, size_t first)
{
    Call call = {node->kind == AST_CALL ? node : NULL};
    for (size_t i = first; i < node->count; i++) {
        Ast *kid = node->kids[i];
        if (kid->kind == AST_KEYWORD)
            ev_add_keyword(m, &call, kid->kids[0]->text, ev_eval(m, kid->kids[1]));
        else if (kid->kind == AST_STAR)
            spread(m, &call, ev_eval(m, kid->kids[0]));
        else if (kid->kind == AST_DOUBLE_STAR)
            ev_spread_keywords(m, &call, ev_eval(m, kid->kids[0]));
        else
            add_positional(m, &call, ev_eval(m, kid));
    }
    return call;
}
