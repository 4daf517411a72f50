/* The one argument parser for every modelled command. */
#include "model/apply/frame.h"
#include "value/edit.h"

typedef struct {
    ModelFrame *frame;
    ModelChain chain;
    OptionReading *reading;
    size_t next; /* the next word of frame->args */
    Values operands;
    bool options_ended;
    bool after_unknown; /* the last word was an option that we do not know */
} OptionParser;

static const Model *current(const OptionParser *parser)
{
    return parser->chain.items[parser->chain.count - 1];
}

/* Whether a word that is misread here could hide a command or a subcommand. */
static bool awaits_command(const OptionParser *parser)
{
    return parser->operands.count == 0 &&
           (current(parser)->parse & PARSE_LEADING || current(parser)->subcommand_count);
}

/* At a place where the arguments can be read in two ways: whether to take the less likely one. */
static bool reads_otherwise(OptionParser *parser)
{
    OptionReading *reading = parser->reading;
    if (!awaits_command(parser))
        return false;
    if (reading->met == 8 * sizeof reading->unlikely)
        budget_fail(parser->frame->analysis->budget, "a command has too many unknown options");
    return reading->unlikely >> reading->met++ & 1;
}

static bool has_spelling(Str all, Str spelling, bool abbreviated)
{
    for (size_t at = 0; at + spelling.len <= all.len; at++) {
        size_t same = 0;
        while (same < spelling.len && all.ptr[at + same] == spelling.ptr[same])
            same++;
        at += same;
        if (same == spelling.len && (abbreviated || at == all.len || all.ptr[at] == ' '))
            return true;
        while (at < all.len && all.ptr[at] != ' ')
            at++;
    }
    return false;
}

static const ModelOption *find_own(const Model *model, Str spelling, bool abbreviated)
{
    for (size_t i = 0; i < model->option_count; i++)
        if (has_spelling(model->options[i].spellings, spelling, abbreviated))
            return &model->options[i];
    return NULL;
}

/* A subcommand's options come before its parent's. */
static const ModelOption *find_option(const OptionParser *parser, Str spelling, bool abbreviated)
{
    const ModelOption *option = NULL;
    for (size_t i = parser->chain.count; !option && i-- > 0;) {
        budget_spend(parser->frame->analysis->budget, parser->chain.items[i]->option_count / 2);
        option = find_own(parser->chain.items[i], spelling, abbreviated);
    }
    /* A model that this one extends says only whether the option takes a value. */
    for (const Model *base = parser->chain.items[0]->base; !option && base; base = base->base)
        if ((option = find_own(base, spelling, false)))
            option = arena_copy(parser->frame->arena, &(ModelOption){option->kind, option->final},
                                sizeof *option);
    return option;
}

/* `word` is one alternative of the word that held the option; `sure` if it is the only one. */
static void take_option(OptionParser *parser, const ModelOption *option, const Value *word,
                        const Str *attached, bool sure)
{
    ModelFrame *frame = parser->frame;
    const Value *value = value_text(frame->arena, STR("true"));
    if (attached && option->kind != OPTION_FLAG)
        value = value_text_like(frame->arena, word, *attached);
    else if (attached && str_among(*attached, "false 0 no"))
        return;
    else if (option->kind == OPTION_VALUE && parser->next < frame->args.count)
        value = frame->args.items[parser->next++];
    else if (option->kind == OPTION_VALUE)
        return;
    if (!sure && option->kind == OPTION_FLAG)
        value = value_join(frame->arena, value, value_none(frame->arena));
    frame_bind(frame, option->name, value);
    parser->options_ended |= option->final;
}

/* `-xvf FILE`. In tar's bundled form the letters go on after one that takes a value. */
static void take_cluster(OptionParser *parser, const Value *word, char sign, Str letters,
                         bool bundled, bool sure)
{
    bool has_unknown = false;
    for (size_t i = 0; i < letters.len; i++) {
        const ModelOption *option =
            find_option(parser, (Str){(char[]){sign, letters.ptr[i]}, 2}, false);
        Str rest = str_skip(letters, i + 1);
        /* `+o NAME` takes its value as `-o NAME` does, but turns the setting off. */
        if (!option && sign == '+') {
            option = find_option(parser, (Str){(char[]){'-', letters.ptr[i]}, 2}, false);
            parser->next += option && option->kind == OPTION_VALUE && !rest.len;
            parser->after_unknown = !option;
            continue;
        }
        parser->after_unknown = !option;
        has_unknown |= !option;
        if (!option)
            continue;
        /* The letters after an unknown one may be its value. */
        if (has_unknown && option->kind == OPTION_VALUE && !rest.len && reads_otherwise(parser))
            return;
        bool attaches = option->kind != OPTION_FLAG && rest.len && !bundled;
        take_option(parser, option, word, attaches ? &rest : NULL, sure);
        if (attaches)
            return;
    }
}

/* `/name` or `/name:value` in any case, as models spell it. Git Bash doubles the slash, and most
 * programs take a dash, after which PowerShell's own options may be cut short. */
static bool take_windows_word(OptionParser *parser, const Value *word, bool sure)
{
    Arena *arena = parser->frame->arena;
    Str text = alt_of(word).text, value = text_strip(text, STR("/-"), SIDE_LEFT);
    Str bare = str_cut(&value, ':');
    if (!bare.len || (text.ptr[0] != '/' && text.ptr[0] != '-') || text_has(bare, '/') ||
        text_has(bare, '\\') || !text_is_known(bare))
        return false;
    Str name = str_concat(arena, STR("/"), str_lower(arena, bare));
    const ModelOption *option = find_option(parser, name, false);
    if (!option && current(parser)->parse & PARSE_LEADING)
        option = find_option(parser, name, true);
    parser->after_unknown = !option && !value.len;
    if (option)
        take_option(parser, option, word, value.len ? &value : NULL, sure);
    return true;
}

/* False if the word is an operand. */
static bool take_word(OptionParser *parser, const Value *word, bool sure)
{
    if (current(parser)->parse & PARSE_WINDOWS)
        return take_windows_word(parser, word, sure);
    Str text = alt_of(word).text, value = text, name = str_cut(&value, '=');
    const Str *attached = name.len < text.len ? &value : NULL;
    unsigned style = current(parser)->parse;
    char sign = str_at(text, 0);
    bool is_plus = sign == '+' && style & PARSE_LEADING && is_alpha(str_at(text, 1));
    bool dashed = (sign == '-' && text.len > 1) || is_plus, is_long = str_starts(text, STR("--"));
    if (str_is(text, "--") && sure)
        return parser->options_ended = true;

    const ModelOption *option = NULL;
    bool is_value = dashed && text.len == 3 && attached; /* the `=` of `cut -d=` */
    if ((dashed && !is_value) || sign == '+' || (style & PARSE_KEYS && attached))
        option = find_option(parser, name, false);
    if (!option && is_long && name.len > 3 && !(style & PARSE_WHOLE)) {
        option = find_option(parser, name, true);
        /* It may be no abbreviation, but a flag of its own. */
        if (option && option->kind == OPTION_VALUE && !attached && reads_otherwise(parser))
            option = NULL;
    }
    parser->after_unknown = !option && dashed && !attached;
    if (option)
        take_option(parser, option, word, attached, sure);
    else if (dashed && !is_long && !(style & PARSE_WHOLE))
        take_cluster(parser, word, sign, str_skip(text, 1), false, sure);
    else if (!dashed && style & PARSE_BUNDLED && parser->next == 1 && text_is_known(text))
        take_cluster(parser, word, '-', text, true, sure);
    else
        return dashed;
    return true;
}

/* Takes each alternative of the next word as an option if it is one; returns the others. */
static const Value *take_options(OptionParser *parser)
{
    Arena *arena = parser->frame->arena;
    const Value *word = parser->frame->args.items[parser->next++], *operand = NULL;
    parser->after_unknown = false;
    if (parser->options_ended || current(parser)->parse & PARSE_NONE)
        return word;
    size_t start = parser->next, furthest = start;
    bool unknown = false;
    FOR_EACH (one, arena, word) {
        parser->next = start;
        /* An empty alternative is an unquoted variable that may vanish. */
        if (!take_word(parser, one, word->count == 1) && (word->count == 1 || alt_of(one).text.len))
            operand = value_join(arena, operand, one);
        unknown |= parser->after_unknown;
        furthest = parser->next > furthest ? parser->next : furthest;
    }
    parser->next = furthest;
    parser->after_unknown = unknown;
    return operand;
}

static const Model *find_subcommand(const Model *model, Str name)
{
    for (size_t i = 0; i < model->subcommand_count; i++)
        if (matches_globs(name, model->subcommands[i].name))
            return &model->subcommands[i];
    return NULL;
}

/* Whether what looks like the first operand may belong to the options instead. */
static bool may_precede_operands(const OptionParser *parser, const Value *word, bool after_unknown)
{
    const ModelFrame *frame = parser->frame;
    Str text = alt_of(word).text;
    if (parser->options_ended)
        return false;
    /* With no operand left, a program may run its input; but a file's name is an operand. */
    if (parser->next >= frame->args.count)
        return after_unknown && frame->process->input && text_is_known(text) &&
               !text_has(text, '.') && !text_has(text, '/');
    FOR_ALTS (next, frame->args.items[parser->next])
        if (str_at(next->text, 0) == '-' && text_is_unknown(value_summary(frame->arena, word)))
            return true;
    return after_unknown;
}

ModelChain options_bind(ModelFrame *frame, const Model *model, OptionReading *reading)
{
    OptionParser parser = {frame, .reading = reading};
    PUSH(frame->arena, &parser.chain, model);
    if (model->parse & PARSE_FIND) {
        frame->analysis->read_grammar(frame, GRAMMAR_FIND, frame->args, (Values){0});
        return parser.chain;
    }
    while (parser.next < frame->args.count) {
        size_t at = parser.next;
        bool may_be_value = parser.after_unknown;
        const Value *operand = take_options(&parser);
        if (!operand)
            continue;
        if (current(&parser)->subcommand_count && parser.operands.count == 0) {
            if (frame->args.items[at]->count > 1) {
                frame->fork = &frame->args.items[at];
                break;
            }
            Str name = alt_of(operand).text;
            if (current(&parser)->parse & PARSE_WINDOWS)
                name = str_lower(frame->arena, name);
            const Model *subcommand = find_subcommand(current(&parser), name);
            /* `tool $FLAGS delete` and `tool --unknown value delete` still delete. */
            if ((may_be_value || text_is_unknown(name)) && parser.next < frame->args.count &&
                (!subcommand || reads_otherwise(&parser)))
                continue;
            if (subcommand) {
                PUSH(frame->arena, &parser.chain, subcommand);
                frame_bind(frame, STR("subcommand"), operand);
                parser.options_ended = false;
                continue;
            }
        } else if (awaits_command(&parser) &&
                   may_precede_operands(&parser, operand, may_be_value) &&
                   reads_otherwise(&parser)) {
            continue;
        }
        PUSH(frame->arena, &parser.operands, operand);
        parser.options_ended |= (current(&parser)->parse & PARSE_LEADING) != 0;
    }
    PUSH(frame->arena, &frame->bindings, (ModelBinding){STR("operands"), parser.operands});
    frame_bind_params(frame, current(&parser)->params, parser.operands);
    return parser.chain;
}
