/* What sed prints, for scripts made of `s`, `d` and `p` with at most one address each. */
#include "model/apply/frame.h"
#include "model/posix_regex.h"

typedef struct {
    char letter;
    bool negated, last_line;
    int64_t line;          /* 0 for any */
    const Regex *selector; /* or NULL */
    const Regex *pattern;  /* this and the rest: for `s` */
    Str replacement;
    bool global, prints;
} SedCommand;

struct Sed {
    Analysis *analysis;
    PosixSyntax syntax;
    bool quiet;
    VEC(SedCommand) commands;
};

/* Takes the text up to an unescaped `delimiter`, and that too. */
static bool take_delimited(Str *rest, char delimiter, Str *text)
{
    for (size_t i = 0; i < rest->len; i += rest->ptr[i] == '\\' ? 2 : 1) {
        if (rest->ptr[i] == delimiter) {
            *text = str_slice(*rest, 0, i);
            *rest = str_skip(*rest, i + 1);
            return true;
        }
    }
    return false;
}

static Str take_while(Str *rest, const char *characters)
{
    size_t end = 0;
    while (end < rest->len && text_has(str_of(characters), rest->ptr[end]))
        end++;
    Str taken = str_slice(*rest, 0, end);
    *rest = str_skip(*rest, end);
    return taken;
}

static bool parse_substitution(const Sed *sed, Str *rest, SedCommand *command)
{
    char delimiter = str_at(*rest, 0);
    Str pattern;
    *rest = str_skip(*rest, 1);
    if (!take_delimited(rest, delimiter, &pattern) || pattern.len == 0 ||
        !take_delimited(rest, delimiter, &command->replacement))
        return false;
    Str flags = take_while(rest, "gpiI");
    command->global = text_has(flags, 'g');
    command->prints = text_has(flags, 'p');
    command->pattern = posix_regex(sed->analysis, pattern, sed->syntax,
                                   text_has(flags, 'i') || text_has(flags, 'I'));
    for (size_t i = 0; i + 1 < command->replacement.len; i++) {
        Str escape = str_slice(command->replacement, i, i + 2);
        if (escape.ptr[0] == '\\' && is_alpha(escape.ptr[1]) && !str_among(escape, "\\n \\t"))
            return false;
        i += escape.ptr[0] == '\\';
    }
    return command->pattern != NULL;
}

static bool parse_command(Sed *sed, Str *rest)
{
    SedCommand command = {.last_line = str_take(rest, STR("$"))};
    str_to_int(take_while(rest, "0123456789"), &command.line);
    Str pattern;
    if (str_take(rest, STR("/")) &&
        !(take_delimited(rest, '/', &pattern) &&
          (command.selector = posix_regex(sed->analysis, pattern, sed->syntax, false))))
        return false;
    command.negated = text_has(take_while(rest, " !"), '!');
    command.letter = str_at(*rest, 0);
    *rest = str_skip(*rest, 1);
    if (command.letter == 's' ? !parse_substitution(sed, rest, &command)
                              : command.letter != 'd' && command.letter != 'p')
        return false;
    PUSH(sed->analysis->arena, &sed->commands, command);
    return take_while(rest, " \t\n;").len || rest->len == 0;
}

const Sed *sed_parse(Frame *frame, Values scripts)
{
    Sed *sed = NEW(frame->arena, Sed);
    *sed = (Sed){frame->analysis, frame_has(frame, "extended") ? POSIX_EXTENDED : POSIX_BASIC,
                 frame_has(frame, "quiet")};
    for (size_t i = 0; i < scripts.count; i++) {
        Str rest = str_trim(scripts.items[i]->alts[0].text);
        budget_spend_bytes(frame->analysis->budget, rest.len);
        while (rest.len)
            if (!parse_command(sed, &rest))
                return NULL;
    }
    return sed;
}

static void add_replacement(Buf *out, Str replacement, Str line, const RegexMatch *match)
{
    for (size_t i = 0; i < replacement.len; i++) {
        char c = replacement.ptr[i], escaped = c == '\\' ? str_at(replacement, ++i) : 0;
        if (c == '&' || is_digit(escaped)) {
            Span group = match->groups[c == '&' ? 0 : escaped - '0'];
            buf_add(out, str_slice(line, group.start, group.end));
        } else {
            buf_byte(out, escaped == 'n' ? '\n' : escaped == 't' ? '\t' : escaped ? escaped : c);
        }
    }
}

static bool substitute(const Sed *sed, const SedCommand *command, Str *line)
{
    Buf out = {sed->analysis->arena};
    RegexMatch match;
    size_t copied = 0;
    bool found = false;
    for (size_t at = 0; (command->global || !found) &&
                        regex_find(command->pattern, sed->analysis->budget, *line, at, &match);) {
        Span whole = match.groups[0];
        if (!found || whole.end > copied) { /* no empty match right after another */
            buf_add(&out, str_slice(*line, copied, whole.start));
            add_replacement(&out, command->replacement, *line, &match);
        }
        found = true;
        copied = whole.end;
        at = whole.end > whole.start ? whole.end : whole.end + 1;
    }
    buf_add(&out, str_skip(*line, copied));
    *line = buf_str(&out);
    return found;
}

static Truth selects(const Sed *sed, const SedCommand *command, Line line)
{
    if (!command->line && !command->last_line && !command->selector)
        return command->negated ? TRUTH_NO : TRUTH_YES;
    if (command->selector ? !text_is_known(line.text) : !line.counted)
        return TRUTH_MAYBE;
    bool holds = command->selector
                     ? regex_find(command->selector, sed->analysis->budget, line.text, 0, NULL)
                 : command->last_line ? line.last
                                      : command->line == line.number;
    return holds != command->negated ? TRUTH_YES : TRUTH_NO;
}

bool sed_line(const Sed *sed, Line line, Buf *out)
{
    bool known = text_is_known(line.text);
    for (size_t i = 0; i < sed->commands.count; i++) {
        const SedCommand *command = &sed->commands.items[i];
        Truth selected = selects(sed, command, line);
        budget_spend(sed->analysis->budget, 1);
        if (selected == TRUTH_NO || (selected == TRUTH_MAYBE && command->letter == 'd'))
            continue;
        if (command->letter == 'd')
            return true;
        if (command->letter == 's' && selected == TRUTH_MAYBE)
            return false;
        bool changed = command->letter == 's' && substitute(sed, command, &line.text);
        /* A pattern cannot see into a mark, so it may wrongly miss one or swallow one. */
        if (!known && (text_is_known(line.text) || (command->prints && !changed)))
            return false;
        if (command->letter == 'p' || (changed && command->prints))
            line_print(out, line.text);
    }
    if (!sed->quiet)
        line_print(out, line.text);
    return true;
}
