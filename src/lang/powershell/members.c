/* Properties, methods, indexes and types, whose names all ignore case. */
#include "lang/powershell/interpret.h"
#include "policy/tables.h"

const Value *ps_type_named(Machine *m, Str name)
{
    SlotId class = ev_resolve(m, str_concat(m->arena, STR("class:"), name));
    return class ? ev_read(m, class)
                 : value_name(m->arena,
                              name_canonical(m->analysis, ev_qualify(m, STR("net"), name)));
}

/* NULL unless the value is one hash table that has the key. */
static const Value *entry_of(Machine *m, const Value *table, Str key)
{
    const Value *found = NULL;
    if (!ev_holds(m, table, ALT_DICT))
        return NULL;
    FOR_ALTS (alt, ev_contents(m, table)) {
        const Items *entries = alt->kind == ALT_DICT ? alt->items : &(Items){0};
        const Value *last = NULL;
        ev_spend(m, entries->count / 8);
        for (size_t i = 0; i < entries->count; i++) {
            Str name;
            if (value_known_text(entries->keys[i], &name) && str_equal_nocase(name, key))
                last = entries->items[i];
        }
        found = value_join(m->arena, found, last);
    }
    return found ? ev_assumed(m, ev_thaw(m, value_tainted(m->arena, found, table->taint))) : NULL;
}

const Value *ps_eval_index(Machine *m, Ast *node)
{
    const Value *object = ev_eval(m, node->kids[0]), *index = ev_eval(m, node->kids[1]);
    Str key;
    const Value *entry = value_known_text(index, &key) ? entry_of(m, object, key) : NULL;
    if (entry || value_is(object, ALT_OBJECT))
        return entry ? entry : object;
    if (!ev_holds(m, index, ALT_LIST))
        return ev_item(m, object, index);
    Items indexes = ps_items(m, index);
    Values items = {0};
    for (size_t i = 0; i < indexes.count; i++)
        PUSH(m->arena, &items, ev_item(m, object, indexes.items[i]));
    return ev_list(m, items, indexes.rest ? ev_item(m, object, indexes.rest) : NULL);
}

typedef struct {
    const Value *object;
    Call call;
    bool is_call;
} PsAccess;

static const Value *member_named(Machine *m, const Value *one, const void *context)
{
    const PsAccess *access = context;
    Str name = str_lower(m->arena, alt_of(one).text);
    if (!text_is_known(name))
        return access->is_call ? ev_unresolved(m, (Str){0}, one->taint)
                               : ev_blur(m, access->object);
    return access->is_call ? ev_call_method(m, access->object, name, &access->call)
                           : ev_attribute(m, access->object, name);
}

const Value *ps_eval_member(Machine *m, Ast *node)
{
    PsAccess access = {ev_eval(m, node->kids[0]), {0}, node->count > 2};
    const Value *name = ev_text(m, ev_eval(m, node->kids[1]));
    if (access.is_call)
        access.call.args = ev_eval_arguments(m, node->kids[2], 0).args;
    return ev_each(m, name, member_named, &access);
}

static const Value *table_of(Machine *m, const char *names, const Value *item)
{
    Entries entries = {.rest = m->unknown};
    for (Str rest = str_of(names); rest.len;)
        ev_add_entry(m, &entries, value_text(m->arena, str_cut(&rest, ' ')), item);
    return ev_dict(m, &entries);
}

static const Value *place_variable(Machine *m, Str name)
{
    if (str_is(name, "pwd"))
        return m->process->cwd;
    const Value *script = ev_script_path(m, m->frame->unit->source);
    if (str_is(name, "myinvocation"))
        return table_of(m, "mycommand", table_of(m, "path definition source", script));
    return str_is(name, "psscriptroot") ? ev_folder_of(m, script) : script;
}

const Value *ps_eval_drive(Machine *m, Ast *node)
{
    const Value *value = node->count ? ev_eval(m, node->kids[0]) : NULL;
    Str name = node->text, drive = str_cut(&name, ':');
    if (drive.len == node->text.len)
        return value ? value : place_variable(m, drive);
    if (!str_equal_nocase(drive, STR("env"))) {
        Call call = {0};
        ev_add_keyword(m, &call, STR("path"), value_text(m->arena, node->text));
        ev_add_keyword(m, &call, STR("value"), value);
        const Value *held =
            ev_apply_model(m, ev_role(m, value ? "write-drive" : "read-drive"), NULL, &call);
        return held ? held : m->unknown;
    }
    if (!value)
        return ev_assumed(m, environment_get(m->analysis, m->process, name));
    if (!ev_is_muted(m))
        environment_set(m->analysis, m->process, m->site, name, ev_text(m, value));
    m->effects++;
    return value;
}

/* An array gives the members of its items. */
static const Value *of_each_item(Machine *m, const Value *list, const Call *call, bool is_call)
{
    Items items = ps_items(m, list);
    Values results = {0};
    budget_enter(m->budget);
    for (size_t i = 0; i < ev_extent(&items); i++) {
        const Value *item = ev_nth(&items, i);
        const Value *result = ev_holds(m, item, ALT_LIST) ? ev_blur(m, item)
                              : is_call ? ev_call_method(m, item, call->name, call)
                                        : ev_attribute(m, item, call->name);
        PUSH(m->arena, &results, result);
    }
    budget_leave(m->budget);
    const Value *rest = results.count > items.count ? results.items[--results.count] : NULL;
    return results.count == 1 && !rest ? results.items[0] : ev_list(m, results, rest);
}

const Value *ps_attribute(Machine *m, const Value *one, Str name)
{
    const Value *entry = entry_of(m, one, name);
    if (entry)
        return entry;
    Call call = {.name = name, .args.self = one};
    if (str_among(name, "count length") && !ev_as_cell(one, CELL_INSTANCE))
        return m->number;
    if (ev_holds(m, one, ALT_DICT))
        return str_among(name, "keys values") ? ev_call_native(m, name, &call) : NULL;
    if (ev_holds(m, one, ALT_LIST))
        return of_each_item(m, one, &call, false);
    /* Text stands for what a cmdlet gives that reads as it, such as `$PWD`. */
    if (!value_is(one, ALT_TEXT) || text_is_unknown(alt_of(one).text))
        return NULL;
    return ev_in_list(m, STR("powershell-path-properties"), name) ? one : ev_blur(m, one);
}

const Value *ps_method(Machine *m, const Call *call)
{
    const Value *self = call->args.self, *first = ev_argument(call, 0);
    bool is_code = ev_as_cell(self, CELL_FUNCTION) || ps_is_code(m, self);
    if (is_code)
        return str_starts(call->name, STR("invoke"))
                   ? ps_invoke(m, self, &(PsInvocation){call->args.positional})
                   : self;
    if (ev_as_cell(self, CELL_CLASS) && str_is(call->name, "new"))
        return ev_construct(m, self, &(Call){.args.positional = call->args.positional});
    if (first && str_among(call->name, "foreach where")) {
        const Value *cmdlet =
            value_text(m->arena, str_concat(m->arena, call->name, STR("-object")));
        return ps_invoke(m, cmdlet, &(PsInvocation){{&first, 1, 1}, self});
    }
    if (str_is(call->name, "tostring") && !first && !value_is(self, ALT_PRIVATE))
        return ev_text(m, self);
    Str of_list = ev_qualify(m, m->types[ALT_LIST], call->name);
    if (ev_holds(m, self, ALT_LIST) &&
        !policy_named_model(m->analysis->policy, MODEL_CALL, of_list))
        return of_each_item(m, self, call, true);
    return NULL;
}

const Value *ps_to_text(Machine *m, const Value *one)
{
    if (value_is(one, ALT_NONE))
        return value_text_like(m->arena, one, STR(""));
    const Cell *function = ev_as_cell(one, CELL_FUNCTION);
    if (function) {
        Site whole = {function->function.unit->source, function->function.node->span};
        Str text = site_text(whole);
        text = str_slice(text, str_find_byte(text, '{') + 1, text.len - 1);
        return value_from(m->arena, value_text(m->arena, text), whole);
    }
    if (!ev_holds(m, one, ALT_LIST))
        return NULL;
    /* An array may hold itself. */
    return ps_joined(m, ev_freeze(m, one), STR(" "));
}
