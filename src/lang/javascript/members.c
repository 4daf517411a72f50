/* The properties and methods that every value has: those of functions and of promises. */
#include "base/unicode.h"
#include "lang/javascript/interpret.h"

static const Value *length_of(Machine *m, const Value *one)
{
    const Value *contents = ev_contents(m, one);
    const Alt *list = value_only_of(contents, ALT_LIST);
    Str text;
    size_t length = NOT_FOUND;
    if (list && !items_sure(m->arena, list->items).rest)
        length = list->items->count;
    else if (value_known_text(contents, &text) && text.len < KIB)
        length = utf8_length(text);
    return length == NOT_FOUND ? m->number : ev_assumed(m, value_number(m->arena, (int64_t)length));
}

static const Value *library_attribute(Machine *m, const Value *one, Str name)
{
    Str owner = alt_of(one).text;
    if (str_equal(owner, ev_owner(m->getenv))) {
        return ev_apply_model(m, m->getenv, NULL, ev_args(m, value_text(m->arena, name), NULL));
    }
    if (str_equal(owner, m->globals) && !ev_patch(m, ev_qualify(m, owner, name))) {
        const Value *global = ev_implied(m, name);
        return global ? global : m->input;
    }
    return str_is(name, "default") ? one : NULL;
}

/* What a plain object has without holding it, and a Map's size. */
static const Value *inherited_entry(Machine *m, const Value *one, Str name)
{
    if (!str_among(name, "size constructor toString valueOf hasOwnProperty __proto__"))
        return NULL;
    const Value *entry = ev_item(m, one, value_text(m->arena, name));
    return value_is(entry, ALT_NONE) ? m->unknown : NULL;
}

const Value *js_attribute_of(Machine *m, const Value *one, Str name)
{
    Cell *cell = ev_cell_of(one);
    if (ev_holds(m, one, ALT_DICT))
        return inherited_entry(m, one, name);
    if (str_among(name, "length size") && (value_is(one, ALT_TEXT) || ev_holds(m, one, ALT_LIST)))
        return length_of(m, one);
    if (str_is(name, "constructor") && ev_may_be_callable(one))
        return value_name(m->arena, ev_role(m, "function-type"));
    if (str_is(name, "constructor") && cell && cell->kind == CELL_INSTANCE && cell->parent)
        return cell->parent->value;
    if (str_is(name, "prototype") && ev_as_cell(one, CELL_FUNCTION | CELL_CLASS))
        return ev_prototype(m, cell)->value;
    /* Bound to no receiver, since its `this` will be whatever it is called on. */
    if (cell && cell->kind == CELL_CLASS && cell->lineage) {
        const Value *member = ev_class_member(m, cell, NULL, name);
        return ev_as_cell(member, CELL_FUNCTION) ? member : NULL;
    }
    return value_is(one, ALT_NAME) ? library_attribute(m, one, name) : NULL;
}

/* `then`, `catch` and `finally`. */
static const Value *settle(Machine *m, const Call *call)
{
    const Value *value = call->args.self, *result = value;
    for (size_t i = 0; i < call->args.positional.count; i++) {
        const Value *handler = call->args.positional.items[i];
        bool is_fulfilled = i == 0 && str_is(call->name, "then");
        if (value_is(handler, ALT_NONE))
            continue;
        const Value *returned =
            ev_call_back(m, handler, ev_args(m, is_fulfilled ? value : m->unknown, NULL));
        if (is_fulfilled)
            result = returned;
        else if (!str_is(call->name, "finally") && ev_is_telling(returned))
            result = value_join(m->arena, result, returned);
    }
    return ev_assumed(m, result);
}

/* `Array.prototype.slice`, or `[].slice`, is a method of whatever it is called on. */
static const Value *call_borrowed(Machine *m, const Value *function, const Call *call)
{
    const Cell *method = ev_as_cell(function, CELL_METHOD);
    Str name = value_is(function, ALT_NAME) ? alt_of(function).text : (Str){0};
    if (method && !value_is(method->target, ALT_OBJECT))
        return ev_call_method(m, call->args.self, method->name, call);
    if (str_ends(ev_owner(name), STR(".prototype")))
        return ev_call_method(m, call->args.self, ev_last_name(name), call);
    return ev_call(m, function, call);
}

/* `call`, `apply` and `bind`. */
static const Value *redirect(Machine *m, const Call *call)
{
    Call rest = ev_call_after(call, 1);
    if (str_is(call->name, "apply"))
        rest = ev_argument(call, 1) ? *ev_args_of(m, ev_argument(call, 1)) : (Call){0};
    rest.node = NULL;
    rest.name = (Str){0};
    rest.args.self = js_argument(m, call, 0);
    return str_is(call->name, "bind") ? ev_partial(m, call->args.self, rest)
                                      : call_borrowed(m, call->args.self, &rest);
}

static bool has_own(Machine *m, const Value *one, Str name)
{
    const Cell *cell = ev_cell_of(one);
    const Cell *class = ev_as_cell(one, CELL_INSTANCE) ? cell->parent : ev_as_cell(one, CELL_CLASS);
    return cell && (cell->kind == CELL_SUPER || ev_get(m, cell, name) ||
                    ev_class_member(m, class, NULL, name));
}

const Value *js_method(Machine *m, const Call *call)
{
    const Value *one = call->args.self;
    Str name = call->name;
    if (!str_among(name,
                   "then catch finally call apply bind hasOwnProperty toString constructor") ||
        has_own(m, one, name))
        return NULL;
    if (str_among(name, "then catch finally"))
        return settle(m, call);
    if (str_is(name, "hasOwnProperty"))
        return m->number;
    if (str_is(name, "toString"))
        return value_is(one, ALT_TEXT) || call->args.positional.count ? NULL : ev_text(m, one);
    if (str_is(name, "constructor") || !ev_may_be_callable(one) ||
        ev_modelled(m, MODEL_CALL, one, name).len)
        return NULL;
    /* A library's own `apply` is given more than a receiver and a list. */
    return value_is(one, ALT_NAME) && !ev_argument(call, 1) && !str_is(name, "bind") &&
                   !str_contains(alt_of(one).text, STR(".prototype."))
               ? NULL
               : redirect(m, call);
}

static const Value *call_by_key(Machine *m, const Value *key, const void *context)
{
    const Call *call = context;
    Str name;
    if (value_known_text(key, &name) && name.len && !is_digit(name.ptr[0]))
        return ev_call_method(m, call->args.self, name, call);
    if (ev_is_hole(call->args.self))
        return ev_call_unknown(m, call);
    const Value *member = ev_item(m, call->args.self, key);
    const Alt *table = value_only_of(ev_contents(m, call->args.self), ALT_DICT);
    if (!table || !value_has_mark(member, HOLE_LOST))
        return ev_call(m, member, call);
    /* A table of more functions than one value can hold. */
    const Value *result = table->items->rest ? ev_call(m, table->items->rest, call) : m->unknown;
    for (size_t i = 0; i < table->items->count; i++)
        result = value_tainted(m->arena, result,
                               ev_taint_within(m, ev_call_back(m, table->items->items[i], call)));
    return result;
}

const Value *js_eval_named_call(Machine *m, Ast *node)
{
    const Value *object = ev_eval(m, node->kids[0]), *key = ev_eval(m, node->kids[1]);
    Call call = ev_eval_arguments(m, node, 2);
    call.args.self = object;
    return ev_derived(m, ev_each(m, key, call_by_key, &call), key);
}
