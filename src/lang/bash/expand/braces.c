/* Brace expansion, which comes before anything else in a word is expanded. It works on the word
 * spelt as one text. Each part that is not plain text stands there as its index between double
 * quotes, which plain text never holds. */
#include "lang/bash/expand/expand.h"

typedef struct {
    Shell *shell;
    PartLists others; /* the parts that are not plain text */
    PartLists words;
} Braces;

static bool is_plain(const ShPart *part)
{
    return part->kind == SH_TEXT && !part->quoted;
}

static void add_word(Braces *braces, Str spelt)
{
    Arena *arena = braces->shell->arena;
    const ShPart *word = NULL, **link = &word;
    for (bool plain = true; spelt.len; plain = !plain) {
        Str text = str_cut(&spelt, '"');
        int64_t index;
        if (!text.len)
            continue;
        ShPart *part = NEW(arena, ShPart);
        *part = !plain && str_to_int(text, &index) ? *braces->others.items[index]
                                                   : (ShPart){SH_TEXT, .text = text};
        *link = part;
        link = &part->next;
    }
    *link = NULL;
    PUSH(arena, &braces->words, word);
}

static int padded_width(Str number)
{
    Str digits = str_skip(number, str_at(number, 0) == '-');
    return digits.len > 1 && digits.ptr[0] == '0' && number.len < 64 ? (int)number.len : 0;
}

/* The members of `first..last..step`; none if the text is no range. */
static StrVec range_members(Shell *shell, Str text)
{
    Arena *arena = shell->arena;
    StrVec members = {0}, given = text_split(arena, text, STR(".."), 2, SIDE_LEFT);
    if (given.count == 1)
        return members;
    Str from = given.items[0], to = given.items[1];
    bool letters = from.len == 1 && to.len == 1 && is_alpha(from.ptr[0]) && is_alpha(to.ptr[0]);
    bool open = is_zsh(shell) && text_has(text, '"'); /* it expands `{1..$n}` first */
    int64_t first = (unsigned char)str_at(from, 0), last = (unsigned char)str_at(to, 0), step = 1;
    if (!open && ((given.count == 3 && !str_to_int(given.items[2], &step)) ||
                  !(letters || (str_to_int(from, &first) && str_to_int(to, &last)))))
        return members;

    uint64_t stride = step < 0 ? -(uint64_t)step : step ? (uint64_t)step : 1;
    uint64_t steps = (first <= last ? (uint64_t)last - first : (uint64_t)first - last) / stride;
    if (open || (steps >= LIMIT_BRACE_RANGE && !letters)) {
        PUSH(arena, &members, text_of_mark(HOLE_NUMBER));
        return members;
    }
    int width = padded_width(padded_width(from) > padded_width(to) ? from : to);
    for (uint64_t i = 0; i <= steps; i++) {
        long long member = (long long)(first <= last ? first + i * stride : first - i * stride);
        PUSH(arena, &members,
             letters ? str_format(arena, "%c", (int)member)
                     : str_format(arena, "%0*lld", width, member));
    }
    return members;
}

/* A pair of braces, by their offsets. */
typedef struct {
    size_t open, close;
    StrVec members;
    size_t member_start; /* of the one that is being read */
} BracePair;

/* The pair that starts first among those that hold a list or a range. It has no members if there
 * is none. */
static BracePair first_pair(Shell *shell, Str text)
{
    VEC(BracePair) open = {0};
    BracePair first = {.open = NOT_FOUND};
    for (size_t i = 0; i < text.len && (open.count || !first.members.count); i++) {
        char c = text.ptr[i];
        if (c == '{')
            PUSH(shell->arena, &open, (BracePair){i, .member_start = i + 1});
        if (!open.count || (c != ',' && c != '}'))
            continue;
        BracePair *pair = &open.items[open.count - 1];
        Str member = str_slice(text, pair->member_start, i);
        if (c == ',' || pair->members.count)
            PUSH(shell->arena, &pair->members, member);
        else if (!text_has(member, '{'))
            pair->members = range_members(shell, member);
        pair->member_start = i + 1;
        pair->close = i;
        open.count -= c == '}';
        if (c == '}' && pair->members.count && pair->open < first.open)
            first = *pair;
    }
    return first;
}

/* Adds the words that `done` makes with each expansion of `rest`. */
static void expand(Braces *braces, Str done, Str rest)
{
    Shell *shell = braces->shell;
    budget_enter(shell->budget);
    budget_spend_bytes(shell->budget, done.len + rest.len);
    BracePair pair = first_pair(shell, rest);
    done = str_concat(shell->arena, done, str_slice(rest, 0, pair.open));
    if (!pair.members.count)
        add_word(braces, braces->words.count == LIMIT_BRACE_WORDS ? text_of_mark(HOLE_LOST) : done);
    for (size_t i = 0; i < pair.members.count && braces->words.count <= LIMIT_BRACE_WORDS; i++)
        expand(braces, done,
               str_concat(shell->arena, pair.members.items[i], str_skip(rest, pair.close + 1)));
    budget_leave(shell->budget);
}

PartLists braces_expand(Shell *shell, const ShPart *parts)
{
    const ShPart *part = parts;
    while (part && !(is_plain(part) && text_has(part->text, '{')))
        part = part->next;
    if (!part)
        return (PartLists){0};
    Braces braces = {shell};
    Buf spelt = {shell->arena};
    for (part = parts; part; part = part->next) {
        if (is_plain(part)) {
            buf_add(&spelt, part->text);
            continue;
        }
        buf_format(&spelt, "\"%zu\"", braces.others.count);
        PUSH(shell->arena, &braces.others, part);
    }
    expand(&braces, STR(""), buf_str(&spelt));
    return braces.words;
}
