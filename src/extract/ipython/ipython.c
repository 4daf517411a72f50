/* A notebook cell as IPython reads it: cell magics, and which lines are not Python. */
#include "extract/ipython/magic.h"
#include "value/text.h"

/* How far a Python statement has got. Escapes count only where a statement could start. */
typedef struct {
    size_t brackets;
    Str quote;
    bool continued;
} OpenStatement;

static bool is_open(const OpenStatement *statement)
{
    return statement->brackets || statement->quote.len || statement->continued;
}

static void follow_python_line(OpenStatement *statement, Str line)
{
    statement->continued = false;
    for (Str rest = line; rest.len;) {
        char c = rest.ptr[0];
        size_t length = 1;
        if (c == '\\') {
            statement->continued = str_at(rest, 1) == '\n' || str_at(rest, 1) == '\r';
            length = 2;
        } else if (statement->quote.len) {
            if (str_starts(rest, statement->quote)) {
                length = statement->quote.len;
                statement->quote.len = 0;
            }
        } else if (c == '\'' || c == '"') {
            length = str_at(rest, 1) == c && str_at(rest, 2) == c ? 3 : 1;
            statement->quote = str_slice(rest, 0, length);
        } else if (c == '#') {
            break;
        } else if (c == '(' || c == '[' || c == '{') {
            statement->brackets++;
        } else if ((c == ')' || c == ']' || c == '}') && statement->brackets) {
            statement->brackets--;
        }
        rest = str_skip(rest, length);
    }
    if (statement->quote.len == 1 && !statement->continued && str_ends(line, STR("\n")))
        statement->quote.len = 0;
}

/* Takes a line and those that backslashes join to it, but leaves the last line's end. */
static Str take_joined_lines(Str *rest)
{
    Str start = *rest, line;
    do
        line = take_line(rest);
    while (str_ends(line, STR("\\\n")) || str_ends(line, STR("\\\r\n")));
    Str joined = str_slice(start, 0, start.len - rest->len);
    while (joined.len && is_space(joined.ptr[joined.len - 1]))
        joined.len--;
    *rest = str_skip(start, joined.len);
    return joined;
}

static bool is_escape(Str text)
{
    return (str_at(text, 0) == '!' && str_at(text, 1) != '=') ||
           (str_at(text, 0) == '%' && (is_alpha(str_at(text, 1)) || str_at(text, 1) == '!'));
}

/* The length of `target = ` if an escape follows it, or else 0. */
static size_t capture_length(Str line)
{
    size_t equals = str_find_byte(line, '=');
    if (equals == NOT_FOUND || str_find_byte(str_slice(line, 0, equals), '#') != NOT_FOUND)
        return 0;
    OpenStatement target = {0};
    follow_python_line(&target, str_slice(line, 0, equals));
    Str value = skip_blanks(str_skip(line, equals + 1));
    return !is_open(&target) && is_escape(value) ? line.len - value.len : 0;
}

/* `?name` and `name?` only show help. */
static bool asks_for_help(Str line)
{
    line = str_trim(line);
    size_t marks = 0;
    for (size_t i = 0; i < line.len; i++) {
        marks += line.ptr[i] == '?';
        if (!is_word(line.ptr[i]) && !strchr("?.*%", line.ptr[i]))
            return false;
    }
    return marks > 0;
}

/* Rewrites the statement at the start of `*rest` if it is IPython's own, and says whether it was.
 */
static bool rewrite_escape(NotebookCell *cell, Str *rest, bool implied)
{
    Rewrite *out = &cell->out;
    Str lookahead = *rest, line = take_line(&lookahead);
    if (asks_for_help(line)) {
        rewrite_put(out, take_joined_lines(rest), STR("pass"));
        return true;
    }
    size_t target = implied || is_escape(line) ? 0 : capture_length(line);
    if (!implied && !target && !is_escape(line))
        return false;
    rewrite_copy(out, str_slice(line, 0, target));
    Str start = *rest;
    *rest = str_skip(*rest, target);
    Str wrapped = magic_rewrite(cell, take_joined_lines(rest), target > 0);
    if (wrapped.len)
        *rest = str_skip(start, offset_in(start, wrapped));
    return true;
}

/* Adds what has been written to `out` as a block. */
static Block *add_written(NotebookCell *cell, Language language)
{
    Block *block = cell_add(cell, language, cell->text);
    block->code = buf_str(&cell->out.text);
    block->map = cell->out.map;
    return block;
}

static void add_python(NotebookCell *cell, Str body)
{
    Rewrite *out = &cell->out;
    *out = (Rewrite){cell->text, {cell->arena}};
    Str first = body;
    first = take_line(&first);
    if (count_leading(first, " \t") && str_trim(first).len && str_trim(first).ptr[0] != '#')
        rewrite_put(out, body, STR("if True:\n")); /* IPython forgives an indented cell */

    bool implied = !str_contains(str_trim(body), STR("\n")) && magic_is_implied(cell, body);
    if (implied && str_find_byte(body, '(') != NOT_FOUND) /* a variable would hide the magic */
        cell_add(cell, LANG_PYTHON, str_trim(body))->tentative = true;
    OpenStatement statement = {0};
    for (Str rest = body; rest.len; implied = false) {
        if (!is_open(&statement)) {
            budget_spend_bytes(cell->budget, str_slice(rest, 0, str_find_byte(rest, '\n')).len);
            rewrite_copy(out, str_slice(rest, 0, count_leading(rest, " \t")));
            rest = skip_blanks(rest);
            if (rewrite_escape(cell, &rest, implied))
                continue;
        }
        Str line = take_line(&rest);
        follow_python_line(&statement, line);
        rewrite_copy(out, line);
    }
    add_written(cell, LANG_PYTHON);
}

static void add_file(NotebookCell *cell, Str arguments, Str body)
{
    Str name = {0};
    bool append = false;
    for (Str word; (word = take_word(&arguments)).len;)
        if (str_among(word, "-a --append"))
            append = true;
        else if (!name.len)
            name = word;
        else /* a quoted name with spaces */
            name.len = offset_in(name, word) + word.len;
    if (name.len > 2 && strchr("'\"", name.ptr[0]))
        name = str_slice(name, 1, name.len - 1);
    if (text_has(name, '{') || text_has(name, '$')) {
        cell->out = (Rewrite){cell->text, {cell->arena}};
        rewrite_put(&cell->out, name, STR("open(__import__(\"os\").path.expanduser("));
        fields_expand(cell, name);
        rewrite_put(&cell->out, str_skip(name, name.len), STR("), \"w\").write(\""));
        for (size_t i = 0; i < body.len; i++)
            buf_format(&cell->out.text, body.ptr[i] & 0x80 ? "%c" : "\\x%02x", body.ptr[i]);
        buf_text(&cell->out.text, "\")");
        add_written(cell, LANG_PYTHON);
        return;
    }
    Block *block = cell_add(cell, LANG_UNKNOWN, body);
    block->data = true;
    block->filename = name;
    block->append = append;
}

/* `%%script PROGRAM`, or `%%PROGRAM`, which gets the body as its input. */
static void add_script(NotebookCell *cell, const Magic *script, Str command, Str body)
{
    Str arguments = command, name = take_word(&arguments);
    if (str_is(name, "script")) {
        command = arguments = magic_operands(script, arguments);
        name = take_word(&arguments);
    }
    name = str_skip(name, str_find_last_byte(name, '/') + 1);
    Language language = language_from_name(name);
    language = language_is_interpreted(language) ? language : LANG_OTHER;

    /* Its arguments may hold code too. The magic takes its own options from among them. */
    cell->out = (Rewrite){cell->text, {cell->arena}};
    size_t words = 0;
    for (Str rest = command, word; (word = take_word(&rest)).len;) {
        Str option = str_slice(word, 0, str_find_byte(word, '='));
        if (str_among(word, script->values))
            take_word(&rest);
        else if (!str_among(option, script->values) && !str_among(word, "--bg --no-raise-error") &&
                 ++words)
            rewrite_copy(&cell->out, (Str){word.ptr, word.len + (rest.len > 0)});
    }
    if (words > 1) /* what it reads is the body */
        add_written(cell, LANG_SH)->tentative = language != LANG_OTHER;
    if (!str_among(name, "false true echo")) /* the customary way to switch a cell off */
        cell_add(cell, language, body)->tag = name;
}

/* Adds the blocks of a cell magic, and returns whether its body is a cell again. */
static bool add_cell_magic(NotebookCell *cell, Str command, Str body)
{
    Str arguments = command, name = magic_renamed(cell, take_word(&arguments));
    const Magic *magic = magic_find(table_cell_magics, name);
    Str does = str_of(magic ? magic->does : "script");
    if (str_is(does, "wrap") && magic_operands(magic, arguments).len)
        add_python(cell, magic_operands(magic, arguments));
    if (!str_is(does, "wrap"))
        fields_add_doubtful(cell, arguments);
    if (str_is(does, "shell"))
        cell_add(cell, LANG_SH, str_skip(cell->text, offset_in(cell->text, arguments)));
    else if (str_is(does, "write"))
        add_file(cell, arguments, body);
    else if (str_is(does, "script") && (magic || str_starts(command, name)))
        add_script(cell, magic_find(table_cell_magics, STR("script")), command, body);
    else if (str_is(does, "script")) /* another name for one, which may bring arguments */
        cell_add(cell, LANG_OTHER, body)->tag =
            str_slice(command, 0, offset_in(command, arguments));
    return str_among(does, "wrap body");
}

Blocks ipython_blocks(Arena *arena, Budget *budget, Str text, const MagicAlias **aliases)
{
    NotebookCell cell = {arena, budget, text, aliases};
    for (Str body = text; str_trim(body).len;) {
        Str rest = body, command = str_trim(take_line(&rest));
        if (command.len && !str_take(&command, STR("%%"))) {
            add_python(&cell, body);
            break;
        }
        if (command.len && !add_cell_magic(&cell, command, rest))
            break;
        body = rest;
    }
    return cell.blocks;
}
