#include "extract/ipython/magic.h"

#define RUN "__import__(\"os\").system({})"
#define RUN_CAPTURED "__import__(\"subprocess\").getoutput({}).splitlines()"

struct MagicAlias {
    Str name, meaning;
    bool is_magic; /* the meaning is another magic's name, and not a command */
    const MagicAlias *earlier;
};

Block *cell_add(NotebookCell *cell, Language language, Str code)
{
    Block block = {language, .code = code, .visible = true, .in_cell = true};
    offsets_mark(cell->arena, &block.map, 0, offset_in(cell->text, code));
    PUSH(cell->arena, &cell->blocks, block);
    return &cell->blocks.items[cell->blocks.count - 1];
}

const Magic *magic_find(const Magic *table, Str name)
{
    while (table->present && !str_among(name, table->names))
        table++;
    return table->present ? table : NULL;
}

static bool does(const Magic *magic, const char *what)
{
    return magic && str_among(str_of(magic->does), what);
}

Str magic_operands(const Magic *magic, Str arguments)
{
    for (;;) {
        Str rest = arguments, option = take_word(&rest);
        bool is_long = str_starts(option, STR("--"));
        if (str_at(option, 0) != '-' || !(is_alpha(str_at(option, 1)) || is_long) ||
            (magic->python && str_is(option, "-m")))
            return skip_blanks(arguments);
        /* In a cluster, the first letter that takes a value has the rest, or else the next word. */
        size_t at = 1;
        const char *values = magic->values ? magic->values : "";
        while (!is_long && at < option.len &&
               !str_among((Str){(char[]){'-', option.ptr[at]}, 2}, values))
            at++;
        if (is_long ? str_among(option, values) : at + 1 == option.len)
            take_word(&rest);
        arguments = rest;
    }
}

static const MagicAlias *find_alias(const NotebookCell *cell, Str name)
{
    const MagicAlias *alias = *cell->aliases;
    for (; alias && !str_equal(alias->name, name); alias = alias->earlier)
        budget_spend(cell->budget, 1);
    return alias;
}

static void add_alias(NotebookCell *cell, Str name, Str meaning, bool is_magic)
{
    MagicAlias alias = {name, meaning, is_magic, *cell->aliases};
    *cell->aliases = arena_copy(cell->arena, &alias, sizeof alias);
}

Str magic_renamed(const NotebookCell *cell, Str name)
{
    const MagicAlias *alias = find_alias(cell, name);
    return alias && alias->is_magic ? alias->meaning : name;
}

bool magic_is_implied(const NotebookCell *cell, Str line)
{
    Str name = take_word(&line);
    const Magic *magic = magic_find(table_line_magics, name);
    char next = str_at(skip_blanks(line), 0);
    return ((magic && !does(magic, "nothing")) || find_alias(cell, name)) &&
           (next ? !strchr("=(,", next) : does(magic, "command") || str_is(name, "cd"));
}

/* Writes `python`, with an expression for `argument` in place of `{}`. It stands for `line`. */
static void put_python(NotebookCell *cell, Str line, Str python, Str argument)
{
    for (Str place = line; python.len; python = str_skip(python, 1)) {
        if (str_take(&python, STR("{}"))) {
            fields_expand(cell, argument);
            place = str_skip(line, line.len);
        }
        rewrite_put(&cell->out, place, str_slice(python, 0, 1));
    }
}

static void put_shell(NotebookCell *cell, Str line, Str command, bool captured)
{
    put_python(cell, line, captured ? STR(RUN_CAPTURED) : STR(RUN), command);
}

/* `%l` in an alias stands for all of the arguments, and each `%s` for one; the rest follow. */
static void put_alias(NotebookCell *cell, Str line, Str meaning, Str arguments, bool captured)
{
    Buf command = {cell->arena};
    while (meaning.len) {
        buf_add(&command, str_slice(meaning, 0, str_find_byte(meaning, '%')));
        meaning = str_skip(meaning, str_find_byte(meaning, '%'));
        if (str_take(&meaning, STR("%l"))) {
            buf_add(&command, arguments);
            arguments.len = 0;
        } else if (str_take(&meaning, STR("%s"))) {
            buf_add(&command, take_word(&arguments));
        } else if (str_take(&meaning, STR("%%")) || str_take(&meaning, STR("%"))) {
            buf_byte(&command, '%');
        }
    }
    buf_format(&command, " %.*s", STR_ARG(arguments));
    Str text = buf_str(&command);
    NotebookCell aside = {cell->arena, cell->budget, text, cell->aliases,
                          .out = {text, {cell->arena}}};
    fields_add_doubtful(cell, line);
    put_shell(&aside, text, text, captured);
    for (size_t i = 0; i < aside.out.text.len; i++)
        rewrite_put(&cell->out, i + 1 < aside.out.text.len ? line : str_skip(line, line.len - 1),
                    (Str){aside.out.text.ptr + i, 1});
}

static Str unquoted(Str text)
{
    bool quoted =
        text.len >= 2 && strchr("'\"", text.ptr[0]) && text.ptr[text.len - 1] == text.ptr[0];
    return quoted ? str_slice(text, 1, text.len - 1) : text;
}

/* `%env NAME=value` or `%env NAME value`. */
static bool put_setenv(NotebookCell *cell, Str line, Str arguments)
{
    Str name = leading_name(arguments), value = str_skip(arguments, name.len);
    value = str_skip(value, count_leading(value, " ="));
    if (!name.len || !value.len)
        return false;
    put_python(cell, line, STR("__import__(\"os\").environ[{}] = "), name);
    fields_expand(cell, value);
    return true;
}

/* An extension's magic may take code, and after `%rehashx` every program is one. */
static void add_unknown(NotebookCell *cell, Str command, Str arguments)
{
    cell_add(cell, LANG_UNKNOWN, command)->tentative = true;
    if (arguments.len)
        cell_add(cell, LANG_UNKNOWN, arguments)->tentative = true;
}

Str magic_rewrite(NotebookCell *cell, Str line, bool captured)
{
    Str command = line;
    if (str_take(&command, STR("!!")) || str_take(&command, STR("!"))) {
        put_shell(cell, line, command, captured);
        return (Str){0};
    }
    str_take(&command, STR("%"));
    Str arguments = command, written = take_word(&arguments), name = magic_renamed(cell, written);
    arguments = skip_blanks(arguments);
    const MagicAlias *alias = find_alias(cell, name);
    const Magic *magic = magic_find(table_line_magics, name);
    Str operands = magic ? magic_operands(magic, arguments) : arguments;

    if (alias && !alias->is_magic) {
        put_alias(cell, line, alias->meaning, arguments, captured);
    } else if (does(magic, "wrap") && operands.len) {
        return operands;
    } else if (does(magic, "command") && str_equal(name, written)) {
        put_shell(cell, line, command, captured);
    } else if (does(magic, "command")) {
        put_alias(cell, line, name, arguments, captured);
    } else if (does(magic, "shell capture alias")) {
        if (does(magic, "capture")) /* %sc variable=command */
            str_cut(&arguments, '=');
        Str defined = does(magic, "alias") ? take_word(&arguments) : (Str){0};
        if (defined.len)
            add_alias(cell, defined, str_trim(arguments), false);
        put_shell(cell, line, arguments,
                  captured); /* a later cell may be judged without this one */
    } else if (magic && magic->python) {
        put_python(cell, line, str_of(magic->python), unquoted(operands));
    } else if (!does(magic, "setenv") || !put_setenv(cell, line, arguments)) {
        if (does(magic, "rename")) {
            Str new_name = take_word(&operands);
            add_alias(cell, new_name, magic_renamed(cell, take_word(&operands)), true);
        }
        if (!magic)
            add_unknown(cell, command, arguments);
        fields_add_doubtful(cell, arguments);
        rewrite_put(&cell->out, line, STR("get_ipython()")); /* some value, and no effect */
    }
    return (Str){0};
}
