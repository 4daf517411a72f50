/* Brace expansion. It works on the parts of a word, before anything in them is expanded. */
#include "lang/bash/expand/expand.h"

/* A part of the word; each unquoted brace and comma is one of its own. */
typedef struct {
    ShPart part;
    char sign;    /* `{`, `,`, `}` or 0 */
    size_t close; /* for `{`: the index of its partner, or 0 */
} BraceToken;

typedef VEC(BraceToken) BraceTokens;

/* A word under construction, last part first. */
typedef struct WordPrefix {
    const ShPart *part;
    const struct WordPrefix *earlier;
} WordPrefix;

/* Tokens that are still to be read: a stretch, then those around the braces that it lies in. */
typedef struct Unread {
    size_t start, end;
    const struct Unread *then;
} Unread;

typedef struct {
    Shell *shell;
    BraceTokens tokens;
    PartLists words;
    bool overflowed;
} Braces;

typedef struct {
    int64_t first, last, step;
    int width;
    bool letters;
} BraceRange;

static void add_text(Arena *arena, BraceTokens *tokens, const ShPart *part, Str text, char sign)
{
    BraceToken token = {*part, sign};
    token.part.text = text;
    if (text.len)
        PUSH(arena, tokens, token);
}

static BraceTokens tokenise(Arena *arena, const ShPart *parts)
{
    BraceTokens tokens = {0};
    for (const ShPart *part = parts; part; part = part->next) {
        if (part->kind != SH_TEXT || part->quoted) {
            PUSH(arena, &tokens, (BraceToken){*part});
            continue;
        }
        size_t start = 0;
        for (size_t i = 0; i < part->text.len; i++) {
            char c = part->text.ptr[i];
            if (c != '{' && c != ',' && c != '}')
                continue;
            add_text(arena, &tokens, part, str_slice(part->text, start, i), 0);
            add_text(arena, &tokens, part, str_slice(part->text, i, i + 1), c);
            start = i + 1;
        }
        add_text(arena, &tokens, part, str_skip(part->text, start), 0);
    }

    VEC(size_t) open = {0};
    for (size_t i = 0; i < tokens.count; i++) {
        if (tokens.items[i].sign == '{')
            PUSH(arena, &open, i);
        else if (tokens.items[i].sign == '}' && open.count)
            tokens.items[open.items[--open.count]].close = i;
    }
    return tokens;
}

static int padded_width(Str number)
{
    Str digits = str_skip(number, str_at(number, 0) == '-');
    return digits.len > 1 && digits.ptr[0] == '0' && number.len < 64 ? (int)number.len : 0;
}

static bool parse_range(const BraceToken *token, BraceRange *range)
{
    if (token->part.kind != SH_TEXT || token->part.quoted)
        return false;
    Str text = token->part.text, first = str_slice(text, 0, str_find(text, STR("..")));
    text = str_skip(text, first.len + 2);
    Str last = str_slice(text, 0, str_find(text, STR(".."))), step = str_skip(text, last.len + 2);
    *range = (BraceRange){.step = 1};
    if (text.len > last.len && (!str_to_int(step, &range->step) || range->step == INT64_MIN))
        return false;
    range->step = range->step < 0 ? -range->step : range->step ? range->step : 1;
    if (first.len == 1 && last.len == 1 && is_alpha(first.ptr[0]) && is_alpha(last.ptr[0])) {
        *range = (BraceRange){first.ptr[0], last.ptr[0], range->step, .letters = true};
        return true;
    }
    int widths[] = {padded_width(first), padded_width(last)};
    range->width = widths[widths[1] > widths[0]];
    return str_to_int(first, &range->first) && str_to_int(last, &range->last);
}

static const WordPrefix *extended(Arena *arena, const WordPrefix *prefix, const ShPart *part)
{
    return arena_copy(arena, &(WordPrefix){part, prefix}, sizeof(WordPrefix));
}

static const ShPart *text_part(Arena *arena, Str text)
{
    return arena_copy(arena, &(ShPart){SH_TEXT, .text = text}, sizeof(ShPart));
}

/* Neighbouring texts become one again, so that `{~,.}/x` has its tilde expanded. */
static void finish_word(Braces *expander, const WordPrefix *prefix)
{
    Arena *arena = expander->shell->arena;
    ShPart *word = NULL;
    for (; prefix; prefix = prefix->earlier) {
        const ShPart *part = prefix->part;
        budget_spend(expander->shell->budget, 1);
        if (word && word->kind == SH_TEXT && !word->quoted && part->kind == SH_TEXT &&
            !part->quoted) {
            word->text = str_concat(arena, part->text, word->text);
            continue;
        }
        ShPart *copy = arena_copy(arena, part, sizeof *part);
        copy->next = word;
        word = copy;
    }
    expander->overflowed = expander->words.count == LIMIT_BRACE_WORDS;
    PUSH(arena, &expander->words,
         expander->overflowed ? text_part(arena, text_of_mark(HOLE_LOST)) : word);
}

static void expand_tokens(Braces *expander, const WordPrefix *prefix, Unread pending);

static void expand_range(Braces *expander, const WordPrefix *prefix, BraceRange range, Unread after)
{
    Arena *arena = expander->shell->arena;
    bool rising = range.first <= range.last;
    uint64_t first = (uint64_t)range.first, last = (uint64_t)range.last;
    uint64_t steps = (rising ? last - first : first - last) / (uint64_t)range.step;
    if (steps >= LIMIT_BRACE_RANGE && !range.letters) {
        Str hole = text_of_mark(HOLE_NUMBER);
        expand_tokens(expander, extended(arena, prefix, text_part(arena, hole)), after);
        return;
    }
    for (uint64_t i = 0; i <= steps; i++) {
        uint64_t offset = i * (uint64_t)range.step;
        long long member = (long long)(rising ? first + offset : first - offset);
        Str text = range.letters ? str_format(arena, "%c", (int)member)
                                 : str_format(arena, "%0*lld", range.width, member);
        expand_tokens(expander, extended(arena, prefix, text_part(arena, text)), after);
    }
}

/* `{1..$n}`, since zsh expands parameters first. */
static bool is_open_range(const BraceToken *tokens, size_t count)
{
    bool dots = false;
    for (size_t i = 0; i < count; i++) {
        if (tokens[i].sign)
            return false;
        dots |= tokens[i].part.kind == SH_TEXT && str_contains(tokens[i].part.text, STR(".."));
    }
    return dots && count > 1;
}

/* False if the braces at `open` are only text. */
static bool expand_braces(Braces *expander, const WordPrefix *prefix, size_t open, Unread pending)
{
    const BraceToken *tokens = expander->tokens.items;
    size_t close = tokens[open].close, start = open + 1;
    Unread after = {close + 1, pending.end, pending.then};
    BraceRange range;
    if (close == open + 2 && parse_range(&tokens[start], &range)) {
        expand_range(expander, prefix, range, after);
        return true;
    }
    if (is_zsh(expander->shell) && is_open_range(tokens + start, close - start)) {
        expand_range(expander, prefix, (BraceRange){0, LIMIT_BRACE_RANGE, 1}, after);
        return true;
    }
    for (size_t i = start; i <= close; i = tokens[i].close ? tokens[i].close + 1 : i + 1) {
        budget_spend(expander->shell->budget, 1);
        if (tokens[i].sign == ',' || (i == close && start > open + 1)) {
            expand_tokens(expander, prefix, (Unread){start, i, &after});
            start = i + 1;
        }
    }
    return start > open + 1;
}

static void expand_tokens(Braces *expander, const WordPrefix *prefix, Unread pending)
{
    budget_enter(expander->shell->budget);
    while (!expander->overflowed) {
        if (pending.start == pending.end && pending.then) {
            pending = *pending.then;
            continue;
        }
        if (pending.start == pending.end) {
            finish_word(expander, prefix);
            break;
        }
        const BraceToken *token = &expander->tokens.items[pending.start];
        if (token->close && expand_braces(expander, prefix, pending.start, pending))
            break;
        prefix = extended(expander->shell->arena, prefix, &token->part);
        pending.start++;
    }
    budget_leave(expander->shell->budget);
}

PartLists braces_expand(Shell *shell, const ShPart *parts)
{
    const ShPart *part = parts;
    while (part && (part->kind != SH_TEXT || part->quoted || !text_has(part->text, '{')))
        part = part->next;
    if (!part)
        return (PartLists){0};
    Braces expander = {shell, tokenise(shell->arena, parts)};
    expand_tokens(&expander, NULL, (Unread){0, expander.tokens.count});
    return expander.words;
}
