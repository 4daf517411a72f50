/* The builtins that read: read, mapfile and getopts. Known input is consumed piece by piece. Once
 * one pass stands for many rounds, or the input has holes, a read may give any of what is left. */
#include "lang/bash/builtins.h"
#include "lang/bash/expand.h"
#include "lang/bash/redirect.h"

typedef struct {
    int fd;
    char delimiter;
    const Value *input;
    bool continues; /* a line goes on after a backslash */
} Stream;

static Stream open_stream(Shell *shell, const Options *options)
{
    const Value *fd = options_value(options, 'u'), *delimiter = options_value(options, 'd');
    int64_t number = 0;
    if (fd && (!value_known_number(fd, &number) || number > INT32_MAX || number < 0))
        number = -1;
    const Value *input = descriptor_input(shell, (int)number);
    return (Stream){(int)number, delimiter ? str_at(delimiter->alts[0].text, 0) : '\n',
                    input ? value_as_text(shell->arena, input) : shell_hole(shell, HOLE_INPUT)};
}

/* Where the first line ends, or NOT_FOUND. */
static size_t line_end(const Stream *stream, Str text, char delimiter)
{
    for (size_t at = 0; at < text.len; at += stream->continues && text.ptr[at] == '\\' ? 2 : 1)
        if (text.ptr[at] == delimiter)
            return at;
    return NOT_FOUND;
}

static Str take_line(const Stream *stream, Str *rest, char delimiter)
{
    Str line = str_slice(*rest, 0, line_end(stream, *rest, delimiter));
    *rest = str_skip(*rest, line.len + 1);
    return line;
}

/* The lines of one alternative of the input. One with marks may stand for many. */
static Fields lines_of(Shell *shell, const Stream *stream, size_t index)
{
    const Value *one = value_alt(shell->arena, stream->input, index);
    Str rest = one->alts[0].text;
    /* A listing ends its entries with newlines, whatever the program was asked for. */
    bool is_listing = !text_has(rest, stream->delimiter) && text_has_glob(rest);
    Fields lines = {0};
    while (rest.len) {
        Str text = take_line(stream, &rest, is_listing ? '\n' : stream->delimiter);
        const Value *line = value_text_like(shell->arena, one, text);
        budget_spend_bytes(shell->budget, text.len);
        PUSH(shell->arena, &lines.words, line);
        lines.plural = text_has_glob(text) || text_has_open_hole(text) ? line : lines.plural;
    }
    return lines;
}

static const Value *any_line(Shell *shell, const Stream *stream)
{
    const Value *any = NULL;
    for (size_t i = 0; i < stream->input->count; i++) {
        Values lines = lines_of(shell, stream, i).words;
        for (size_t j = 0; j < lines.count; j++)
            any = value_join(shell->arena, any, lines.items[j]);
    }
    return any ? any : shell_vacant(shell);
}

/* How `read` cuts a line, and which piece of it is wanted. */
typedef struct {
    Str separators;
    bool escapes; /* a backslash protects the next character */
    size_t index;
    bool is_last; /* it takes the rest of the line */
} Column;

static const Value *unescaped(Shell *shell, const Value *one, Str text, const Column *column)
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

static Str skip_blanks(Str text, const Column *column)
{
    for (;;) {
        if (text.len && is_space(text.ptr[0]) && text_has(column->separators, text.ptr[0]))
            text = str_skip(text, 1);
        else if (!column->escapes || !str_take(&text, STR("\\\n")))
            return text;
    }
}

/* Returns the next field. `*line` starts at one, and is left at the one after. */
static Str take_field(Str *line, const Column *column)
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
static Str remainder_of(Str line, const Column *column)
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
    const Column *column = context;
    bool may_split = false;
    line = skip_blanks(line, column);
    for (size_t i = 0; i < column->index; i++)
        may_split |= text_has_open_hole(take_field(&line, column));
    Str text = column->is_last ? remainder_of(line, column) : take_field(&line, column);
    /* An unknown field before this one may be several, or none. */
    return value_join(shell->arena,
                      may_split && text.len == 0 ? NULL : unescaped(shell, one, text, column),
                      may_split ? value_hole(shell->arena, HOLE_INPUT, one->taint) : NULL);
}

static const Value *split_line(Shell *shell, const Value *one, Str line, const void *column)
{
    Values words = {0};
    const Value *rest = NULL;
    for (line = skip_blanks(line, column); line.len;) {
        Str text = take_field(&line, column);
        PUSH(shell->arena, &words, unescaped(shell, one, text, column));
        rest = text_has_open_hole(text) ? words.items[words.count - 1] : rest;
    }
    return value_list(shell->arena, words.items, words.count, rest);
}

static const Value *cut_line(Shell *shell, const Value *line, TextMap *cut, StrVec separators,
                             Column column)
{
    const Value *result = NULL;
    for (size_t i = 0; i < separators.count; i++) {
        column.separators = separators.items[i];
        result = value_join(shell->arena, result, shell_map(shell, line, cut, &column));
    }
    return result;
}

static void assign_line(Shell *shell, const Call *call, const Options *options, const Value *line)
{
    StrVec separators = field_separators(shell);
    const Value *array = options_value(options, 'a');
    Column column = {.escapes = !options_have(options, 'r')};
    if (array)
        assign_named(shell, call, array, cut_line(shell, line, split_line, separators, column),
                     true);
    else if (options->operands == call->argv.count)
        reference_write(shell, (Reference){STR("REPLY"), NULL, call->site},
                        shell_map(shell, line, column_of, &column));
    const Table *assigned = NULL;
    for (size_t i = options->operands; !array && i < call->argv.count; i++) {
        column.index = i - options->operands;
        column.is_last = i + 1 == call->argv.count;
        const Value *value = cut_line(shell, line, column_of, separators, column);
        if (shell->may_be_dash) { /* which gives a name that is there twice its first field */
            Str name = call->argv.items[i]->alts[0].text;
            value = value_join(shell->arena, value, table_get(assigned, name));
            assigned = table_set(shell->arena, assigned, name, value);
        }
        assign_named(shell, call, call->argv.items[i], value, false);
    }
}

Outcome builtin_read(Shell *shell, const Call *call)
{
    Options options = options_parse(shell, call, "adinNptu");
    Stream stream = open_stream(shell, &options);
    stream.continues = !options_have(&options, 'r');
    Str rest;
    if (options_have(&options, 'n') || options_have(&options, 'N')) {
        assign_line(shell, call, &options,
                    value_hole(shell->arena, HOLE_INPUT, stream.input->taint));
        return outcome_of(shell, TRUTH_MAYBE);
    }
    if (shell->summarising || !value_known_text(stream.input, &rest)) {
        assign_line(shell, call, &options, any_line(shell, &stream));
        return outcome_of(shell, TRUTH_MAYBE);
    }
    bool complete = line_end(&stream, rest, stream.delimiter) != NOT_FOUND;
    Str line = take_line(&stream, &rest, stream.delimiter);
    descriptor_set_unread(shell, stream.fd, value_text_like(shell->arena, stream.input, rest));
    assign_line(shell, call, &options, value_text_like(shell->arena, stream.input, line));
    return outcome_of(shell, complete ? TRUTH_YES : TRUTH_NO);
}

Outcome builtin_mapfile(Shell *shell, const Call *call)
{
    Options options = options_parse(shell, call, "dnOsuCc");
    Stream stream = open_stream(shell, &options);
    Readings readings = {0};
    for (size_t i = 0; i < stream.input->count; i++)
        PUSH(shell->arena, &readings, lines_of(shell, &stream, i));
    const Value *lines = readings_as_lists(shell, readings);
    if (options_have(&options, 's') || options_have(&options, 'O'))
        lines = array_slice(shell, lines, NULL, NULL);
    assign_named(shell, call,
                 options.operands < call->argv.count ? call->argv.items[options.operands]
                                                     : shell_text(shell, STR("MAPFILE")),
                 lines, true);
    const Value *callback = options_value(&options, 'C');
    if (!callback)
        return outcome_of(shell, TRUTH_MAYBE);
    const Value *words[] = {word_exported(shell, callback), shell_hole(shell, HOLE_NUMBER),
                            any_line(shell, &stream)};
    return run_code(shell, call->site, STR("mapfile"),
                    value_join_texts(shell->arena, words, COUNT_OF(words), STR(" ")));
}

static void set_variable(Shell *shell, const Call *call, const char *name, const Value *value)
{
    reference_write(shell, (Reference){str_of(name), NULL, call->site}, value);
}

/* One step over known arguments with an option to a word. TRUTH_MAYBE if they are not such. */
static Truth next_option(Shell *shell, const Call *call, const Items *arguments)
{
    Str letters, word;
    int64_t index;
    if (shell->summarising || arguments->rest || !value_known_text(call->argv.items[1], &letters) ||
        !value_known_number(variable_get(shell, STR("OPTIND")), &index) || index < 1)
        return TRUTH_MAYBE;
    if ((size_t)index > arguments->count)
        return TRUTH_NO;
    if (!value_known_text(arguments->items[index - 1], &word))
        return TRUTH_MAYBE;
    if (word.len < 2 || word.ptr[0] != '-')
        return TRUTH_NO;
    size_t at = str_find_byte(letters, word.ptr[1]);
    bool valued = at != NOT_FOUND && str_at(letters, at + 1) == ':';
    if (at == NOT_FOUND || word.len > 2 || (valued && (size_t)index == arguments->count))
        return TRUTH_MAYBE;
    assign_named(shell, call, call->argv.items[2], shell_text(shell, str_skip(word, 1)), false);
    set_variable(shell, call, "OPTARG",
                 valued ? arguments->items[index] : value_none(shell->arena));
    set_variable(shell, call, "OPTIND", shell_integer(shell, index + 1 + valued));
    return TRUTH_YES;
}

/* The values that are attached to their option, as in `-vp/usr`; NULL if there are none. */
static const Value *attached_values(Shell *shell, const Call *call, const Value *any_word)
{
    Str letters = value_as_text(shell->arena, call->argv.items[1])->alts[0].text;
    const Value *values = NULL;
    for (size_t i = 0; i < any_word->count; i++) {
        Str word = any_word->alts[i].kind == ALT_TEXT ? any_word->alts[i].text : (Str){0};
        for (size_t at = 1; str_at(word, 0) == '-' && at + 1 < word.len; at++) {
            size_t letter = str_find_byte(letters, word.ptr[at]);
            if (letter == NOT_FOUND || str_at(letters, letter + 1) != ':')
                continue;
            values = value_join(shell->arena, values,
                                value_text_like(shell->arena, any_word, str_skip(word, at + 1)));
            break;
        }
    }
    return values;
}

Outcome builtin_getopts(Shell *shell, const Call *call)
{
    if (call->argv.count < 3)
        return outcome_of(shell, TRUTH_NO);
    const Value *lists = call->argv.count == 3 ? shell->state.arguments
                                               : value_list(shell->arena, call->argv.items + 3,
                                                            call->argv.count - 3, call->plural);
    Truth found = lists->count == 1 ? next_option(shell, call, lists->alts[0].items) : TRUTH_MAYBE;
    if (found == TRUTH_MAYBE) {
        const Value *unknown = shell_hole(shell, HOLE_NUMBER);
        assign_named(shell, call, call->argv.items[2], shell_hole(shell, HOLE_INPUT), false);
        const Value *word = array_item(shell, call->site, lists, unknown);
        set_variable(shell, call, "OPTARG",
                     value_join(shell->arena, word, attached_values(shell, call, word)));
        set_variable(shell, call, "OPTIND", unknown);
    }
    return outcome_of(shell, found);
}
