/* A notebook cell as IPython reads it: cell magics, and which lines are not Python. */
#include "extract/block.h"
#include "extract/ipython/magic.h"

/* How far a Python statement has got. Escapes count only where a statement could start. */
typedef struct {
    size_t brackets;
    Str quote;
    bool continued;
} Statement;

static bool is_open(const Statement *statement)
{
    return statement->brackets || statement->quote.len || statement->continued;
}

static void follow_python_line(Statement *statement, Str line)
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
    Statement target = {0};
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
static bool rewrite_escape(Rewrite *out, Budget *budget, Str *rest, bool implied)
{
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
    Str wrapped = magic_rewrite(out, budget, take_joined_lines(rest), target > 0);
    if (wrapped.len)
        *rest = str_skip(start, offset_in(start, wrapped));
    return true;
}

static Block python_block(Arena *arena, Budget *budget, Str cell, Str body)
{
    Rewrite out = {cell, {arena}};
    Str first = body;
    first = take_line(&first);
    if (count_leading(first, " \t") && str_trim(first).len && str_trim(first).ptr[0] != '#')
        rewrite_put(&out, body, STR("if True:\n")); /* IPython forgives an indented cell */

    bool implied = !str_contains(str_trim(body), STR("\n")) && magic_is_implied(body);
    Statement statement = {0};
    for (Str rest = body; rest.len; implied = false) {
        if (!is_open(&statement)) {
            budget_spend_bytes(budget, str_slice(rest, 0, str_find_byte(rest, '\n')).len);
            rewrite_copy(&out, str_slice(rest, 0, count_leading(rest, " \t")));
            rest = skip_blanks(rest);
            if (rewrite_escape(&out, budget, &rest, implied))
                continue;
        }
        Str line = take_line(&rest);
        follow_python_line(&statement, line);
        rewrite_copy(&out, line);
    }
    return (Block){LANG_PYTHON, STR("python"), buf_str(&out.text), out.map, .visible = true};
}

static Block verbatim_block(Arena *arena, Str cell, Language language, Str tag, Str code)
{
    Block block = {language, tag, code, .visible = true};
    offsets_mark(arena, &block.map, 0, offset_in(cell, code));
    return block;
}

static Block file_block(Arena *arena, Str cell, Str arguments, Str body)
{
    Block block = verbatim_block(arena, cell, LANG_UNKNOWN, STR("writefile"), body);
    block.data = true;
    for (Str word; (word = take_word(&arguments)).len;)
        if (str_among(word, "-a --append"))
            block.append = true;
        else if (!block.filename.len)
            block.filename = word;
        else /* a quoted name with spaces */
            block.filename.len = offset_in(block.filename, word) + word.len;
    if (block.filename.len > 2 && strchr("'\"", block.filename.ptr[0]))
        block.filename = str_slice(block.filename, 1, block.filename.len - 1);
    return block;
}

/* Adds the blocks of a cell magic that hands its body to something other than the kernel. */
static void add_foreign(Arena *arena, Str cell, Str name, Str arguments, Str body, Blocks *blocks)
{
    if (str_among(name, "writefile file")) {
        PUSH(arena, blocks, file_block(arena, cell, arguments, body));
        return;
    }
    if (str_among(name, "html HTML markdown latex svg SVG sql"))
        return;
    bool system = str_among(name, "sx system !");
    if (str_is(name, "script")) {
        Str command = magic_skip_options(arguments);
        arguments = command;
        name = take_word(&arguments);
        name = str_skip(name, str_find_last_byte(name, '/') + 1);
        if (str_trim(arguments).len)
            PUSH(arena, blocks, verbatim_block(arena, cell, LANG_SH, name, command));
        if (str_among(name, "false true echo")) /* the customary way to switch a cell off */
            return;
    } else if (system) {
        body = str_skip(cell, offset_in(cell, arguments));
    }
    Language language = system ? LANG_SH : language_from_name(name);
    if (!language_is_interpreted(language))
        language = LANG_OTHER;
    PUSH(arena, blocks, verbatim_block(arena, cell, language, name, body));
}

Blocks ipython_blocks(Arena *arena, Budget *budget, Str cell)
{
    Blocks blocks = {0};
    for (Str body = cell; str_trim(body).len;) {
        Str rest = body, line = take_line(&rest), arguments = str_trim(line);
        if (arguments.len == 0) {
            body = rest;
            continue;
        }
        if (!str_take(&arguments, STR("%%"))) {
            PUSH(arena, &blocks, python_block(arena, budget, cell, body));
            break;
        }
        Str name = take_word(&arguments);
        if (!str_among(name, "time timeit capture prun debug")) {
            add_foreign(arena, cell, name, arguments, rest, &blocks);
            break;
        }
        Str setup = magic_skip_options(arguments);
        if (setup.len && !str_is(name, "capture"))
            PUSH(arena, &blocks, python_block(arena, budget, cell, setup));
        body = rest;
    }
    return blocks;
}
