/* The builtins that read: read and mapfile. Known input is consumed piece by piece. Once one pass
 * stands for many rounds, or the input has holes, a read may give any of what is left. */
#include "lang/bash/builtins/builtins.h"

typedef struct {
    const Descriptor *descriptor; /* or NULL */
    char delimiter;
    const Value *input;
    bool continues; /* a line goes on after a backslash */
} LineSource;

static LineSource open_source(Shell *shell, const ShellCall *call)
{
    const Value *fd = call_option(call, 'u'), *delimiter = call_option(call, 'd');
    int64_t number = 0;
    if (fd && (!value_known_number(fd, &number) || number > INT32_MAX || number < 0))
        number = -1;
    const Descriptor *descriptor = descriptor_at(shell, (int)number);
    const Value *input = descriptor_input(shell, (int)number);
    input = input ? value_as_text(shell->arena, input) : shell_hole(shell, HOLE_INPUT);
    /* Anything may have changed a file, and a model only says what a program should print. */
    bool sure = descriptor && descriptor->is_text &&
                !(call->options.set.len && may_be_dash(shell) && !str_is(call->options.set, "r"));
    return (LineSource){descriptor, delimiter ? str_at(word_text(delimiter), 0) : '\n',
                        sure ? input : shell_assumed(shell, input)};
}

/* Takes the first line. Returns whether it ended in the delimiter. */
static bool take_line(const LineSource *source, Str *rest, char delimiter, Str *line)
{
    size_t end = 0;
    while (end < rest->len && rest->ptr[end] != delimiter)
        end += source->continues && rest->ptr[end] == '\\' ? 2 : 1;
    bool complete = end < rest->len;
    *line = str_slice(*rest, 0, end);
    *rest = str_skip(*rest, end + 1);
    return complete;
}

/* The lines of each alternative of the input. One with marks may stand for many. */
static Splits lines_of(Shell *shell, const LineSource *source)
{
    Splits splits = {0};
    FOR_EACH (one, shell->arena, source->input) {
        Str rest = word_text(one), text;
        /* A listing ends its entries with newlines, whatever the program was asked for. */
        bool is_listing = !text_has(rest, source->delimiter) && text_has_glob(rest);
        Fields lines = {.unsure = (one->taint.kinds & TAINT_UNSURE) != 0};
        while (rest.len) {
            take_line(source, &rest, is_listing ? '\n' : source->delimiter, &text);
            const Value *line = value_text_like(shell->arena, one, text);
            budget_spend_bytes(shell->budget, text.len);
            PUSH(shell->arena, &lines.words, line);
            lines.plural = text_has_glob(text) || text_has_open_hole(text) ? line : lines.plural;
        }
        PUSH(shell->arena, &splits, lines);
    }
    return splits;
}

static const Value *any_line(Shell *shell, const LineSource *source)
{
    Values lines = splits_flattened(shell, lines_of(shell, source)).words;
    /* At the end of the input it is empty. */
    return lines.count ? shell_assumed(shell, values_any(shell->arena, lines))
                       : shell_hole(shell, HOLE_VACANT);
}

/* How `read` cuts a line, and which piece of it is wanted. */
typedef struct {
    Str separators;
    bool escapes; /* a backslash protects the next character */
    size_t index;
    bool is_last; /* it takes the rest of the line */
} LineColumn;

static const Value *unescaped(Shell *shell, const Value *one, Str text, const LineColumn *column)
{
    if (!column->escapes)
        return value_text_like(shell->arena, one, text);
    Buf plain = {shell->arena};
    for (size_t i = 0; i < text.len; i++) {
        bool escaped = text.ptr[i] == '\\';
        i += escaped;
        if (i < text.len && !(escaped && text.ptr[i] == '\n'))
            buf_byte(&plain, text.ptr[i]);
    }
    return value_text_like(shell->arena, one, buf_str(&plain));
}

static Str skip_blanks(Str text, const LineColumn *column)
{
    for (;;) {
        if (text.len && is_space(text.ptr[0]) && text_has(column->separators, text.ptr[0]))
            text = str_skip(text, 1);
        else if (!column->escapes || !str_take(&text, STR("\\\n")))
            return text;
    }
}

/* Returns the next field. `*line` starts at one, and is left at the one after. */
static Str take_field(Str *line, const LineColumn *column)
{
    Str text = *line;
    size_t end = 0;
    while (end < text.len && !text_has(column->separators, text.ptr[end]))
        end += column->escapes && text.ptr[end] == '\\' ? 2 : 1;
    *line = skip_blanks(str_skip(text, end), column);
    if (line->len && text_has(column->separators, line->ptr[0]))
        *line = skip_blanks(str_skip(*line, 1), column);
    return str_slice(text, 0, end);
}

/* What the last name gets: a lone field without its delimiter, or else all but the last blanks. */
static Str remainder_of(Str line, const LineColumn *column)
{
    Str after = line, field = take_field(&after, column);
    if (after.len == 0)
        return field;
    while (line.len && skip_blanks(str_skip(line, line.len - 1), column).len == 0)
        line.len--;
    return line;
}

static const Value *column_of(Shell *shell, const Value *one, Str line, const void *context)
{
    const LineColumn *column = context;
    bool may_split = false;
    /* A line of a dotenv file that is cut at `=` begins with a name, which is no secret. */
    if (column->index == 0 && !column->is_last && text_has(column->separators, '='))
        one = value_with_taint(shell->arena, one, taint_derived(one->taint));
    line = skip_blanks(line, column);
    for (size_t i = 0; i < column->index; i++)
        may_split |= text_has_open_hole(take_field(&line, column));
    Str text = column->is_last ? remainder_of(line, column) : take_field(&line, column);
    /* An unknown field before this one may be several, or none. */
    return shell_join(shell,
                      may_split && text.len == 0 ? NULL : unescaped(shell, one, text, column),
                      may_split ? value_hole(shell->arena, HOLE_INPUT, one->taint) : NULL);
}

static const Value *split_line(Shell *shell, const Value *one, Str line, const void *column)
{
    Values words = {0};
    const Value *rest = NULL;
    /* zsh makes a field of the nothing after a last separator. */
    bool ends_empty =
        is_zsh(shell) &&
        (!line.len || text_has(((const LineColumn *)column)->separators, line.ptr[line.len - 1]));
    for (line = skip_blanks(line, column); line.len || ends_empty;) {
        ends_empty &= line.len > 0;
        Str text = take_field(&line, column);
        PUSH(shell->arena, &words, unescaped(shell, one, text, column));
        rest = text_has_open_hole(text) ? words.items[words.count - 1] : rest;
    }
    return shell_list(shell, words, rest);
}

static const Value *cut_line(Shell *shell, const Value *line, ShellMap *cut, LineColumn column)
{
    const Value *result = NULL, *separators = field_separators(shell);
    FOR_ALTS (set, separators) {
        column.separators = set->text;
        result = shell_join(shell, result, shell_map(shell, line, cut, &column));
    }
    return result;
}

static void assign_line(Shell *shell, const ShellCall *call, const Value *line)
{
    const Value *array = call_has(call, "A") ? call_word(call, 1) : call_option(call, 'a');
    LineColumn column = {.escapes = !call_has(call, "r")};
    if (array)
        assign_named(shell, call->site, array, cut_line(shell, line, split_line, column), true);
    else if (call_count(call) == 1)
        variable_write(shell, call->site, STR("REPLY"), shell_map(shell, line, column_of, &column));
    const Table *assigned = NULL;
    for (size_t i = 1; !array && i < call_count(call); i++) {
        column.index = i - 1;
        column.is_last = i + 1 == call_count(call);
        const Value *value = cut_line(shell, line, column_of, column), *word = call_word(call, i);
        Str name = word_text(word);
        if (may_be_dash(shell)) { /* which gives a name that is there twice its first field */
            value = shell_join(shell, value, table_get(assigned, name));
            assigned = table_set(shell->arena, assigned, name, value);
        }
        if (is_zsh(shell) && text_has(name, '?')) /* a prompt follows */
            word = shell_text(shell, str_cut(&name, '?'));
        assign_named(shell, call->site, word, value, false);
    }
}

ShellOutcome builtin_read(Shell *shell, const ShellCall *call)
{
    LineSource source = open_source(shell, call);
    const Value *input = source.input;
    source.continues = !call_has(call, "r");
    bool unknown = call_has(call, is_zsh(shell) ? "kqzp" : "nN");
    Str rest, line;
    if (unknown || shell->summarising || !value_known_text(input, &rest)) {
        assign_line(shell, call,
                    unknown ? value_hole(shell->arena, HOLE_INPUT, input->taint)
                            : any_line(shell, &source));
        descriptor_set_unread(shell, &shell->state, source.descriptor, shell_assumed(shell, input));
        return outcome_of(shell, TRUTH_MAYBE);
    }
    bool complete = take_line(&source, &rest, source.delimiter, &line);
    descriptor_set_unread(shell, &shell->state, source.descriptor,
                          value_text_like(shell->arena, input, rest));
    assign_line(shell, call, value_text_like(shell->arena, input, line));
    return outcome_by(shell, truth_from(complete), input->taint.kinds);
}

void builtin_mapfile(Shell *shell, const ShellCall *call)
{
    LineSource source = open_source(shell, call);
    const Value *lines = splits_as_lists(shell, lines_of(shell, &source));
    if (call_has(call, "sO"))
        lines = array_slice(shell, lines, NULL, INT32_MAX);
    const Value *name = call_word(call, 1);
    assign_named(shell, call->site, name ? name : shell_text(shell, STR("MAPFILE")),
                 str_is(call->options.set, "t") ? lines : shell_assumed(shell, lines), true);
    if (call_has(call, "C"))
        shell_unfollowed(shell, call->site, "callbacks");
}
