/* Evaluating a model's expressions. */
#include "model/apply/frame.h"

#include "model/files.h"

static ModelBinding *find_binding(const ModelFrame *frame, Str name)
{
    for (size_t i = frame->bindings.count; i-- > 0;)
        if (str_equal(frame->bindings.items[i].name, name))
            return &frame->bindings.items[i];
    return NULL;
}

void frame_bind(ModelFrame *frame, Str name, const Value *value)
{
    ModelBinding *binding = find_binding(frame, name);
    if (binding)
        PUSH(frame->arena, &binding->values, value);
    else
        PUSH(frame->arena, &frame->bindings, (ModelBinding){name, values_one(frame->arena, value)});
}

void frame_bind_params(ModelFrame *frame, Str params, Values values)
{
    size_t left = 0, next = 0;
    for (Str rest = params; rest.len; str_cut(&rest, ' '))
        left++;
    for (Str rest = params; rest.len && next < values.count;) {
        Str name = str_cut(&rest, ' ');
        size_t available = values.count - next, take = 1;
        left--;
        if (str_ends(name, STR("*"))) {
            name.len--;
            take = available > left ? available - left : 1;
        }
        while (take--)
            frame_bind(frame, name, values.items[next++]);
    }
}

void frame_bind_lets(ModelFrame *frame, const Model *model)
{
    for (size_t i = 0; model->bindings && i < model->bindings->count; i++) {
        const Term *let = &model->bindings->children[i];
        PUSH(frame->arena, &frame->bindings, (ModelBinding){let->text, .pending = let->children});
    }
}

Values frame_named(ModelFrame *frame, Str name)
{
    ModelBinding *binding = find_binding(frame, name);
    if (binding && binding->pending) {
        /* Within its own definition the name means what it meant before. */
        const Term *term = binding->pending;
        size_t index = (size_t)(binding - frame->bindings.items);
        *binding = (ModelBinding){0};
        Values values = frame_evaluate(frame, term);
        binding = &frame->bindings.items[index];
        *binding = (ModelBinding){name, values};
    }
    if (binding)
        return binding->values;
    for (size_t i = 0; frame->call && i < frame->call->keywords.count; i++)
        if (str_equal(frame->call->keywords.items[i].name, name))
            return values_one(frame->arena, frame->call->keywords.items[i].value);
    return (Values){0};
}

bool frame_has(ModelFrame *frame, const char *name)
{
    return frame_truth(frame, frame_named(frame, str_of(name))) != TRUTH_NO;
}

bool frame_is_stream(const ModelFrame *frame, const Value *path)
{
    Str text;
    return !frame->call && value_known_text(path, &text) && str_is(text, "-");
}

const Value *frame_read(ModelFrame *frame, const Value *path, unsigned flags)
{
    const Value *contents =
        frame_is_stream(frame, path)
            ? process_input(frame->analysis, frame->process)
            : files_read(frame->analysis, frame->process, frame->site, path, flags);
    frame->gathered = taint_join(frame->gathered, contents->taint);
    return contents;
}

const Value *frame_unknown(const ModelFrame *frame)
{
    return value_hole(frame->arena, HOLE_OUTPUT, taint_derived(frame->gathered));
}

static const Value *keywords_as_dict(const ModelFrame *frame)
{
    Values keys = {0}, items = {0};
    for (size_t i = 0; frame->call && i < frame->call->keywords.count; i++) {
        PUSH(frame->arena, &keys, value_text(frame->arena, frame->call->keywords.items[i].name));
        PUSH(frame->arena, &items, frame->call->keywords.items[i].value);
    }
    return value_dict(frame->arena, keys.items, items.items, keys.count, NULL);
}

/* Tied to the place in the code, so that a loop comes back to the same name and settles. */
static const Value *temp_name(const ModelFrame *frame)
{
    uint32_t place[] = {frame->site.span.start, frame->site.span.end,
                        frame->process->trace ? frame->process->trace->call.span.start : 0};
    uint64_t identity = str_hash((Str){(const char *)place, sizeof place});
    return value_text(frame->arena, text_temp_name(frame->arena, identity));
}

static const Value *builtin_value(const ModelFrame *frame, Builtin builtin)
{
    static const char marks[] = {[BUILTIN_INPUT] = HOLE_INPUT,
                                 [BUILTIN_NUMBER] = HOLE_NUMBER,
                                 [BUILTIN_ENTRY] = GLOB_ANY,
                                 [BUILTIN_PICKED] = GLOB_PICKED,
                                 [BUILTIN_DEEP] = GLOB_DEEP};
    Arena *arena = frame->arena;
    switch (builtin) {
    case BUILTIN_KEYWORDS:
        return keywords_as_dict(frame);
    case BUILTIN_PROGRAM:
        return value_text(arena, frame->program);
    case BUILTIN_STDIN:
        return process_input(frame->analysis, frame->process);
    case BUILTIN_PIPED:
        return frame->process->input;
    case BUILTIN_OUTPUT:
        return values_any(arena, frame->output);
    case BUILTIN_RESPONSE:
        return values_any(arena, frame->response);
    case BUILTIN_UNKNOWN:
        return frame_unknown(frame);
    case BUILTIN_TEMP:
        return temp_name(frame);
    case BUILTIN_PWD:
        return frame->process->cwd;
    case BUILTIN_HOME:
    case BUILTIN_TMPDIR:
        return environment_get(frame->analysis, frame->process,
                               builtin == BUILTIN_HOME ? STR("HOME") : STR("TMPDIR"));
    case BUILTIN_ENVIRON:
        return value_from(arena, environment_whole(frame->analysis), frame->site);
    case BUILTIN_NONE:
        return value_none(arena);
    default:
        return value_hole(arena, marks[builtin], (Taint){0});
    }
}

static Values evaluate_template(ModelFrame *frame, const Term *term)
{
    Arena *arena = frame->arena;
    Values result = values_one(arena, value_text(arena, STR("")));
    for (size_t i = 0; i < term->count && result.count; i++) {
        Values parts = values_flatten(arena, frame_evaluate(frame, &term->children[i]));
        Values longer = {0};
        budget_spend(frame->analysis->budget, result.count * parts.count);
        for (size_t j = 0; j < result.count; j++)
            for (size_t k = 0; k < parts.count; k++)
                PUSH(arena, &longer, value_concat(arena, result.items[j], parts.items[k]));
        result = longer;
    }
    return result;
}

static void evaluate_with(ModelFrame *frame, const Value *one, const void *context, Values *row)
{
    const Term *each = context;
    PUSH(frame->arena, &frame->bindings, (ModelBinding){each->text, values_one(frame->arena, one)});
    values_overlay(frame->arena, row, row->count, frame_evaluate(frame, &each->children[1]));
    frame->bindings.count--;
}

static Values evaluate(ModelFrame *frame, const Term *term)
{
    Arena *arena = frame->arena;
    Values values = {0};
    switch ((TermKind)term->kind) {
    case TERM_LIST:
        for (size_t i = 0; i < term->count; i++)
            values_overlay(arena, &values, values.count, frame_evaluate(frame, &term->children[i]));
        break;
    case TERM_LITERAL:
        return values_one(arena, value_text(arena, term->text));
    case TERM_FALSE:
        return values_one(arena, value_number(arena, 0));
    case TERM_NAME:
        return frame_named(frame, term->text);
    case TERM_BUILTIN:
        return term->op == BUILTIN_ARGS
                   ? frame->args
                   : values_one(arena, builtin_value(frame, (Builtin)term->op));
    case TERM_FILTER:
        return filter_evaluate(frame, term);
    case TERM_EACH:
        return values_each(frame, frame_evaluate(frame, term->children), evaluate_with, term);
    case TERM_TEMPLATE:
        return evaluate_template(frame, term);
    case TERM_STEP:
    case TERM_FIELD:
    case TERM_BINDING:
        break;
    }
    return values;
}

Values frame_evaluate(ModelFrame *frame, const Term *term)
{
    if (!term)
        return (Values){0};
    budget_enter(frame->analysis->budget);
    Values values = evaluate(frame, term);
    budget_leave(frame->analysis->budget);
    values.capacity = values.count; /* they may be shared, so a PUSH must copy */
    return values;
}

/* For a command, an option is true by being there, whatever its text. */
static Truth presence(const Value *value)
{
    size_t present = 0;
    FOR_ALTS (alt, value)
        present += alt->kind != ALT_NONE && alt->kind != ALT_NUMBER;
    return present == value->count ? TRUTH_YES : present ? TRUTH_MAYBE : TRUTH_NO;
}

Truth frame_truth(const ModelFrame *frame, Values values)
{
    Truth any = TRUTH_NO;
    for (size_t i = 0; i < values.count; i++)
        any = truth_or(any, frame->call ? value_truth(values.items[i]) : presence(values.items[i]));
    return any;
}
