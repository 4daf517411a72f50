/* The one argument parser for every modelled command. */
#include "model/apply/frame.h"

typedef struct {
    Frame *frame;
    ModelChain chain;
    size_t next; /* the next word of frame->args */
    Values operands;
    bool options_ended;
    bool after_unknown; /* the last word was an option that we do not know */
} Parser;

static const Model *current(const Parser *parser)
{
    return parser->chain.items[parser->chain.count - 1];
}

static bool has_spelling(const ModelOption *option, Str spelling, bool abbreviated)
{
    for (Str rest = option->spellings; rest.len;) {
        Str candidate = str_cut(&rest, ' ');
        if (abbreviated ? str_starts(candidate, spelling) : str_equal(candidate, spelling))
            return true;
    }
    return false;
}

/* A subcommand's options come before its parent's. */
static const ModelOption *find_option(const Parser *parser, Str spelling, bool abbreviated)
{
    for (size_t i = parser->chain.count; i-- > 0;) {
        const Model *model = parser->chain.items[i];
        budget_spend(parser->frame->analysis->budget, model->option_count / 2);
        for (size_t j = 0; j < model->option_count; j++)
            if (has_spelling(&model->options[j], spelling, abbreviated))
                return &model->options[j];
    }
    return NULL;
}

/* `word` is one alternative of the word that held the option; `sure` if it is the only one. */
static void take_option(Parser *parser, const ModelOption *option, const Value *word,
                        const Str *attached, bool sure)
{
    Frame *frame = parser->frame;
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
static void take_cluster(Parser *parser, const Value *word, char sign, Str letters, bool bundled,
                         bool sure)
{
    for (size_t i = 0; i < letters.len; i++) {
        const ModelOption *option =
            find_option(parser, (Str){(char[]){sign, letters.ptr[i]}, 2}, false);
        parser->after_unknown = !option;
        if (!option)
            continue;
        Str rest = str_skip(letters, i + 1);
        bool attaches = option->kind != OPTION_FLAG && rest.len && !bundled;
        take_option(parser, option, word, attaches ? &rest : NULL, sure);
        if (attaches)
            return;
    }
}

/* False if the word is an operand. */
static bool take_word(Parser *parser, const Value *word, bool sure)
{
    Str text = word->alts[0].text, value = text, name = str_cut(&value, '=');
    const Str *attached = name.len < text.len ? &value : NULL;
    unsigned style = current(parser)->parse;
    char sign = str_at(text, 0);
    bool dashed = sign == '-' && text.len > 1, is_long = str_starts(text, STR("--"));
    if (str_is(text, "--") && sure)
        return parser->options_ended = true;

    const ModelOption *option = NULL;
    bool is_value = dashed && text.len == 3 && attached; /* the `=` of `cut -d=` */
    if ((dashed && !is_value) || sign == '+' || (style & PARSE_KEYS && attached))
        option = find_option(parser, name, false);
    if (!option && is_long && name.len > 3 && !(style & PARSE_WHOLE))
        option = find_option(parser, name, true);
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
static const Value *take_options(Parser *parser)
{
    Arena *arena = parser->frame->arena;
    const Value *word = parser->frame->args.items[parser->next++], *operand = NULL;
    if (parser->options_ended || current(parser)->parse & PARSE_NONE)
        return word;
    size_t start = parser->next, furthest = start;
    for (size_t i = 0; i < word->count; i++) {
        const Value *one = value_alt(arena, word, i);
        parser->next = start;
        /* An empty alternative is an unquoted variable that may vanish. */
        if (!take_word(parser, one, word->count == 1) &&
            (word->count == 1 || one->alts[0].text.len))
            operand = value_join(arena, operand, one);
        furthest = parser->next > furthest ? parser->next : furthest;
    }
    parser->next = furthest;
    return operand;
}

static const Model *find_subcommand(const Model *model, Str name)
{
    for (size_t i = 0; i < model->subcommand_count; i++)
        if (matches_globs(name, model->subcommands[i].name))
            return &model->subcommands[i];
    return NULL;
}

ModelChain options_bind(Frame *frame, const Model *model, size_t *fork)
{
    Parser parser = {frame};
    PUSH(frame->arena, &parser.chain, model);
    if (model->parse & PARSE_FIND) {
        find_bind(frame);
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
                *fork = at;
                break;
            }
            Str name = operand->alts[0].text;
            const Model *subcommand = find_subcommand(current(&parser), name);
            if (subcommand) {
                PUSH(frame->arena, &parser.chain, subcommand);
                parser.options_ended = false;
            }
            /* `tool $FLAGS delete` and `tool --unknown value delete` still delete. */
            if (subcommand ||
                ((may_be_value || text_is_unknown(name)) && parser.next < frame->args.count))
                continue;
        }
        PUSH(frame->arena, &parser.operands, operand);
        parser.options_ended |= (current(&parser)->parse & PARSE_LEADING) != 0;
    }
    PUSH(frame->arena, &frame->bindings, (Binding){STR("operands"), parser.operands});
    frame_bind_params(frame, current(&parser)->params, parser.operands);
    return parser.chain;
}
