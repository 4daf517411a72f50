/* The effects of `explain` as text, each under the code that causes it. */
#include "base/limits.h"
#include "report/render.h"
#include "report/traits.h"

/* Quoted if it would otherwise not read as one word. */
static void add_word(Buf *out, Str text)
{
    bool quoted = text.len == 0;
    for (size_t i = 0; i < text.len && i < LIMIT_SHOWN_VALUE; i++)
        quoted |= is_space(text.ptr[i]);
    buf_text(out, quoted ? "\"" : "");
    escape_brief(out, text);
    buf_text(out, quoted ? "\"" : "");
}

static void add_value(Buf *out, const Value *value, bool open_lists);

static void add_list(Buf *out, const Items *items)
{
    buf_byte(out, '[');
    size_t shown = items->count < LIMIT_SHOWN_ARGUMENTS ? items->count : LIMIT_SHOWN_ARGUMENTS;
    for (size_t i = 0; i < shown; i++) {
        buf_text(out, i ? ", " : "");
        add_value(out, items->items[i], false);
    }
    if (items->rest || shown < items->count)
        buf_text(out, shown ? ", …" : "…");
    buf_byte(out, ']');
}

/* Alternatives read `{a | b}`. Only the outermost list is spelt out. */
static void add_value(Buf *out, const Value *value, bool open_lists)
{
    Arena *arena = out->arena;
    buf_text(out, value->count > 1 ? "{" : "");
    size_t shown = 0;
    FOR_EACH (one, arena, value) {
        Alt alt = alt_of(one);
        buf_text(out, shown++ ? " | " : "");
        if (alt.kind == ALT_LIST && open_lists)
            add_list(out, alt.items);
        else if (alt.kind == ALT_LIST || alt.kind == ALT_DICT)
            buf_text(out, alt.kind == ALT_LIST ? "[…]" : "{…}");
        else if (alt.kind == ALT_NAME)
            add_word(out, text_display(arena, alt.text));
        else
            add_word(out, text_display(arena, value_summary(arena, one)));
    }
    buf_text(out, value->count > 1 ? "}" : "");
}

static void add_arguments(Buf *out, const Effect *effect)
{
    bool call = effect->kind == EFFECT_CALL;
    buf_text(out, call ? "(" : " ");
    for (size_t i = 0; i < effect->arg_count; i++) {
        buf_text(out, i == 0 ? "" : call ? ", " : " ");
        if (i == LIMIT_SHOWN_ARGUMENTS) {
            buf_format(out, "… and %zu more", effect->arg_count - i);
            break;
        }
        add_value(out, effect->args[i], true);
    }
    buf_text(out, call ? ")" : "");
}

static void add_qualities(Buf *out, const Style *style, const Effect *effect)
{
    Buf list = {out->arena};
    Traits flags = effect_flags(out->arena, effect);
    for (size_t i = 0; i < flags.count; i++)
        buf_format(&list, ", %s", flags.items[i].name);
    StrVec taints = effect_taints(out->arena, effect);
    for (size_t i = 0; i < taints.count; i++)
        buf_format(&list, ", %.*s taint", STR_ARG(taints.items[i]));
    if (effect->via.len && effect->kind != EFFECT_CALL && !str_equal(effect->via, effect->name)) {
        buf_text(&list, ", via ");
        escape_brief(&list, text_display(out->arena, effect->via));
    }
    if (list.len)
        buf_format(out, "  %s(%s)%s", style->dim, buf_str(&list).ptr + 2, style->reset);
}

static void add_effect(Buf *out, const Style *style, const Effect *effect)
{
    buf_format(out, "    %s%-7s%s", style->cyan, effect_kind_name(effect->kind), style->reset);
    Traits texts = effect_texts(out->arena, effect);
    for (size_t i = 0; i < texts.count; i++) {
        buf_byte(out, ' ');
        if (i > 0 || effect->kind == EFFECT_EXEC)
            buf_format(out, "%s=", texts.items[i].name);
        add_word(out, texts.items[i].text);
    }
    if (effect->kind == EFFECT_EXEC || effect->kind == EFFECT_CALL)
        add_arguments(out, effect);
    add_qualities(out, style, effect);
    buf_byte(out, '\n');
}

/* "line:column: the code there", on one line. */
static void add_source(Buf *out, const Style *style, Str text, Location location)
{
    Str code = str_slice(text, location.span.start, location.span.end);
    Str line = str_slice(code, 0, character_start(code, LIMIT_SHOWN_LINE));
    line = str_slice(line, 0, str_find_byte(line, '\n'));
    buf_format(out, "%s%u:%u:%s ", style->blue, location.start.line, location.start.column,
               style->reset);
    escape_line(out, str_trim(line));
    buf_text(out, line.len < str_trim(code).len ? " …\n" : "\n");
}

void render_effects(Buf *out, const Report *report, const RenderOptions *options)
{
    const Style *style = render_style(options);
    if (report->effects.count == 0)
        buf_text(out, "no effects\n");
    Span last = {0};
    for (size_t i = 0; i < report->effects.count; i++) {
        const LocatedEffect *located = &report->effects.items[i];
        Span span = located->location.span;
        if (i == 0 || span.start != last.start || span.end != last.end)
            add_source(out, style, report->text, located->location);
        last = span;
        add_effect(out, style, located->effect);
        for (size_t n = 0; n < located->notes.count && n < LIMIT_SHOWN_NOTES; n++) {
            buf_text(out, "            ");
            style_add(out, style, style->dim, located->notes.items[n].text);
            buf_text(out, ": ");
            add_source(out, style, report->text, located->notes.items[n].location);
        }
    }
}
