/* The fields of a step, evaluated when they are asked for. */
#include "model/steps/step.h"

const Term *field_term(const StepRun *run, Field field)
{
    for (size_t i = 1; i < run->term->count; i++)
        if (run->term->children[i].op == field)
            return run->term->children[i].children;
    return NULL;
}

Values field_values(const StepRun *run, Field field)
{
    return frame_evaluate(run->frame, field_term(run, field));
}

Values field_items(const StepRun *run, Field field)
{
    return values_flatten(run->arena, field_values(run, field));
}

const Value *field_value(const StepRun *run, Field field)
{
    return values_any(run->arena, field_items(run, field));
}

bool field_holds(const StepRun *run, Field field)
{
    return frame_truth(run->frame, field_values(run, field)) != TRUTH_NO;
}

const Value *field_text(const StepRun *run, Field field)
{
    Values parts = field_items(run, field);
    return parts.count ? values_text(run->arena, parts, STR("")) : NULL;
}

const Value *field_texts(const StepRun *run, Field field)
{
    const Value *value = field_value(run, field);
    return value ? value_as_text(run->arena, value) : value_text(run->arena, STR(""));
}

StrVec field_words(const StepRun *run, Field field, bool each)
{
    StrVec words = {0};
    Values values = field_items(run, field);
    for (size_t i = 0; i < values.count; i++) {
        const Value *text = value_as_text(run->arena, values.items[i]);
        FOR_ALTS (alt, each ? text : value_text(run->arena, value_summary(run->arena, text)))
            PUSH(run->arena, &words, alt->text);
    }
    return words;
}

void step_gather(const StepRun *run, Values *list, const Value *value)
{
    run->frame->gathered = taint_join(run->frame->gathered, value->taint);
    if (list)
        PUSH(run->arena, list, value);
}
