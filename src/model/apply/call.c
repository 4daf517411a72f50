/* Applying the model of a Python call or attribute. */
#include "model/apply/frame.h"
#include "model/work/work.h"

static Str alias_of(Analysis *analysis, Str name)
{
    const Model *alias = policy_model(analysis->policy, MODEL_ALIAS, name);
    return alias ? alias->name : (Str){0};
}

Str name_canonical(Analysis *analysis, Str name)
{
    enum { LONGEST_PART = 32 };
    /* `name` is rewritten from the left; the part before `end` is canonical already. */
    for (size_t start = 0, end; start < name.len; start = end + 1) {
        Str part = str_skip(name, start);
        part = str_cut(&part, '.');
        end = start + part.len;
        budget_spend_bytes(analysis->budget, end);
        Str meaning = alias_of(analysis, str_slice(name, 0, end));
        if (!meaning.len && start > 0 && part.len <= LONGEST_PART) {
            char anywhere[LONGEST_PART + 2] = "*.";
            memcpy(anywhere + 2, part.ptr, part.len);
            meaning = alias_of(analysis, (Str){anywhere, part.len + 2});
        }
        if (meaning.len) {
            name = str_concat(analysis->arena, meaning, str_skip(name, end));
            end = meaning.len;
        }
    }
    return name;
}

static const Value *make_object(ModelFrame *frame, const Model *model)
{
    const Table *attributes = NULL;
    Taint taint = {0};
    for (size_t i = 0; model->attributes && i < model->attributes->count; i++) {
        const Term *attribute = &model->attributes->children[i];
        const Value *value = values_any(frame->arena, frame_evaluate(frame, attribute->children));
        if (value && str_is(attribute->text, "text")) {
            value = value_as_text(frame->arena, value);
            taint = value->taint;
        }
        attributes = table_set(frame->arena, attributes, attribute->text, value);
    }
    /* An object that reads as text has that text's taint, and any other that of its inputs. */
    bool has_text = table_get(attributes, STR("text")) != NULL;
    return value_object(frame->arena, model->name, attributes, has_text ? taint : frame->gathered);
}

static const Value *apply(Analysis *analysis, Process *process, Site site, Str name,
                          const Model *model, const Arguments *arguments, const Caller *caller)
{
    ModelFrame frame = {analysis, analysis->arena,       process,   site,
                        name,     arguments->positional, arguments, caller};
    frame.gathered = values_taint(arguments->positional);
    if (arguments->self) {
        frame_bind(&frame, STR("self"), arguments->self);
        frame.gathered = taint_join(frame.gathered, arguments->self->taint);
    }
    for (size_t i = 0; i < arguments->keywords.count; i++)
        frame.gathered = taint_join(frame.gathered, arguments->keywords.items[i].value->taint);
    const Value *inherited =
        model->base ? apply(analysis, process, site, name, model->base, arguments, caller) : NULL;
    frame_bind_params(&frame, model->params, arguments->positional);
    frame_bind_lets(&frame, model);

    Str via = process->via;
    process->via = name;
    steps_run(&frame, model->effects);
    const Value *result = values_any(frame.arena, frame_evaluate(&frame, model->result));
    if (!result)
        result = model->name.len ? make_object(&frame, model)
                 : inherited     ? inherited
                                 : frame_unknown(&frame);
    process->via = via;
    return work_listing(analysis, process, result);
}

const Value *call_apply(Analysis *analysis, Process *process, Site site, Str name,
                        const Arguments *arguments, const Caller *caller)
{
    const Model *model = policy_model(analysis->policy, MODEL_CALL, name);
    return model ? apply(analysis, process, site, name, model, arguments, caller) : NULL;
}

const Value *attribute_apply(Analysis *analysis, Process *process, Site site, Str name,
                             const Value *self)
{
    const Model *model = policy_model(analysis->policy, MODEL_ATTRIBUTE, name);
    return model ? apply(analysis, process, site, name, model, &(Arguments){self}, NULL) : NULL;
}
