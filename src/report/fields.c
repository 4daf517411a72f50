#include "report/fields.h"

#include "report/traits.h"

Buf fields_open(Arena *arena)
{
    Buf out = {arena};
    json_format(&out, "{'schema':%d", REPORT_SCHEMA);
    return out;
}

Str fields_line(Buf *out)
{
    buf_text(out, "}\n");
    return buf_str(out);
}

/* What has no place of its own, such as a file tool's call, is put at the start. */
static void position_fields(Buf *out, const char *line, const char *column, Position position)
{
    json_int_field(out, line, position.line ? position.line : 1);
    json_int_field(out, column, position.column ? position.column : 1);
}

static void notes_field(Buf *out, Notes notes)
{
    if (notes.count == 0)
        return;
    json_format(out, "'notes':[");
    for (size_t i = 0; i < notes.count; i++) {
        json_format(out, "{'message':%.*s", STR_ARG(notes.items[i].text));
        position_fields(out, "line", "column", notes.items[i].location.start);
        json_close(out, '}');
    }
    json_close(out, ']');
}

void fields_of_match(Buf *out, const Finding *finding)
{
    json_format(out, "'rule':%.*s,'action':%s,'message':%.*s,'advice':%.*s", STR_ARG(finding->rule),
                action_name(finding->action), STR_ARG(finding->message), STR_ARG(finding->advice));
    json_flag_field(out, "maybe", finding->maybe);
    json_optional_field(out, "via", finding->via);
    json_optional_field(out, "nested", finding->nested);
    json_optional_field(out, "waiver", finding->waiver);
    json_optional_field(out, "trial", finding->trial);
    json_optional_field(out, "waived_by", finding->waived_by);
}

void fields_of_findings(Buf *out, const Report *report)
{
    json_format(out, "'findings':[");
    for (size_t i = 0; i < report->findings.count; i++) {
        const Finding *finding = &report->findings.items[i];
        json_open(out, '{');
        fields_of_match(out, finding);
        position_fields(out, "line", "column", finding->location.start);
        position_fields(out, "end_line", "end_column", finding->location.end);
        notes_field(out, finding->notes);
        json_close(out, '}');
    }
    json_close(out, ']');
}

void fields_of_error(Buf *out, Str error)
{
    json_format(out, "'verdict':'deny','findings':[],'error':%.*s", STR_ARG(error));
}

void fields_of_report(Buf *out, const Report *report)
{
    if (!report) {
        fields_of_error(out, STR("out of memory"));
        return;
    }
    json_string_field(out, "verdict", str_of(verdict_name(report->verdict)));
    if (report->observed != report->verdict)
        json_string_field(out, "observed", str_of(verdict_name(report->observed)));
    json_bool_field(out, "safe", report->safe);
    json_string_field(out, "lang", str_of(language_name(report->language)));
    fields_of_findings(out, report);
    json_optional_field(out, "error", report->error);
}

static void arguments_field(Buf *out, const char *key, const Effect *effect)
{
    json_format(out, "%s:[", key);
    for (size_t i = 0; i < effect->arg_count; i++) {
        Str text;
        if (value_known_text(effect->args[i], &text))
            json_put_string(out, text);
        else
            json_put_raw(out, STR("null"));
    }
    json_close(out, ']');
}

static void fields_of_effect(Buf *out, const LocatedEffect *located)
{
    const Effect *effect = located->effect;
    json_string_field(out, "kind", str_of(effect_kind_name(effect->kind)));
    Traits texts = effect_texts(out->arena, effect), flags = effect_flags(out->arena, effect);
    for (size_t i = 0; i < texts.count; i++)
        json_string_field(out, texts.items[i].name, texts.items[i].text);
    if (effect->kind == EFFECT_EXEC || effect->kind == EFFECT_CALL)
        arguments_field(out, effect->kind == EFFECT_EXEC ? "argv" : "args", effect);
    for (size_t i = 0; i < flags.count; i++)
        json_bool_field(out, flags.items[i].name, true);
    if (effect->taint.kinds & ~(unsigned)TAINT_ASSUMED)
        json_strings_field(out, "taint", effect_taints(out->arena, effect));
    json_optional_field(out, "via", text_display(out->arena, effect->via));
    position_fields(out, "line", "column", located->location.start);
    notes_field(out, located->notes);
}

void fields_of_effects(Buf *out, const Report *report)
{
    json_format(out, "'effects':[");
    for (size_t i = 0; report && i < report->effects.count; i++) {
        json_open(out, '{');
        fields_of_effect(out, &report->effects.items[i]);
        json_close(out, '}');
    }
    json_close(out, ']');
}
