#include "extract/ipython/magic.h"

/* Magics that run the command of the same name. */
#define COMMAND_MAGICS "pip conda mamba micromamba uv rm rmdir mv cp mkdir cat ls less more"

bool magic_is_implied(Str line)
{
    Str name = take_word(&line);
    char next = str_at(skip_blanks(line), 0);
    return (str_among(name, COMMAND_MAGICS) || str_among(name, "cd pushd run env sx system")) &&
           next != '=' && next != '(' && next != ',';
}

Str magic_skip_options(Str arguments)
{
    for (;;) {
        Str rest = arguments, option = take_word(&rest);
        if (str_at(option, 0) != '-' || !(is_alpha(str_at(option, 1)) || str_at(option, 1) == '-'))
            return skip_blanks(arguments);
        if (str_among(option, "-n -r -p -l -s -T -D"))
            take_word(&rest);
        arguments = rest;
    }
}

/* Whether `text` seems to give `name` a value, in either language. */
static bool binds(Budget *budget, Str text, Str name)
{
    budget_spend_bytes(budget, text.len);
    for (size_t at; (at = str_find(text, name)) != NOT_FOUND;) {
        bool whole = at == 0 || !is_word(text.ptr[at - 1]);
        text = str_skip(text, at + name.len);
        if (whole && (str_at(skip_blanks(text), 0) == '=' || str_starts(text, STR(" in "))))
            return true;
    }
    return false;
}

/* IPython fills in `$name` if Python has such a variable, perhaps from a cell that we cannot see.
 * Otherwise the shell gets it; by custom, the environment's names are in capitals. */
static bool is_python_variable(const Rewrite *out, Budget *budget, Str command, Str name)
{
    if (name.len == 0 || is_digit(name.ptr[0]) || binds(budget, command, name))
        return false;
    for (size_t i = 0; i < name.len; i++)
        if (name.ptr[i] != to_upper(name.ptr[i]))
            return true;
    return binds(budget, out->original, name);
}

/* Tells `{paths[0]}` from the shell's own `{}`, `{a,b}` and `{print $1}`. */
static bool is_expression(Str text)
{
    int depth = 0;
    char quote = '\0', last = '\0';
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        if (quote)
            quote = c == quote ? '\0' : quote;
        else if (c == '\'' || c == '"')
            quote = c;
        else if (c == '(' || c == '[' || c == ')' || c == ']')
            depth += c == '(' || c == '[' ? 1 : -1;
        else if (strchr("$;{\\\n#", c) || (depth <= 0 && strchr(",:=!?", c)) ||
                 (c == '.' && last == '.') ||
                 (depth <= 0 && is_word(c) && is_word(last) && text.ptr[i - 1] == ' '))
            return false;
        last = c == ' ' ? last : c;
    }
    return depth == 0 && !quote && last && !strchr("+-*/%.", last) &&
           !strchr("+-*/%.0123456789", text.ptr[0]);
}

/* The expression in the braces that `text` starts with, or nothing. */
static Str braced_expression(Str text)
{
    size_t end = str_find_byte(text, '}');
    Str inside = str_slice(text, 1, end);
    return end != NOT_FOUND && is_expression(inside) ? inside : (Str){0};
}

/* If any field fails, IPython leaves the whole command as it is. */
static bool fields_expand(const Rewrite *out, Budget *budget, Str command)
{
    for (size_t i = 0; i < command.len; i++) {
        if (command.ptr[i] != '{')
            continue;
        Str field = braced_expression(str_skip(command, i));
        if (str_at(command, i + 1) == '{')
            i++;
        else if (!field.len || (i && command.ptr[i - 1] == '$' &&
                                !is_python_variable(out, budget, command, leading_name(field))))
            return false;
    }
    return true;
}

static void put_literal_byte(Rewrite *out, Str rest)
{
    char c = rest.ptr[0];
    if (c == '"' || c == '\\')
        rewrite_put(out, rest, STR("\\"));
    rewrite_put(out, rest, c == '\r' ? STR("\\r") : str_slice(rest, 0, 1));
}

/* Writes an expression for `text` with Python's values filled in. */
static void put_expanded(Rewrite *out, Budget *budget, Str text)
{
    bool expand = fields_expand(out, budget, text), quoted = false;
    rewrite_put(out, text, STR("\""));
    for (Str rest = text; rest.len;) {
        if (str_take(&rest, STR("\\\n")) || str_take(&rest, STR("\\\r\n"))) {
            buf_byte(&out->text, ' ');
            continue;
        }
        char c = rest.ptr[0];
        bool doubled = expand && str_at(rest, 1) == c && (strchr("{}", c) || (c == '$' && !quoted));
        Str field = {0}, name = c == '$' ? leading_name(str_skip(rest, 1)) : (Str){0};
        if (expand && !doubled && c == '{')
            field = braced_expression(rest);
        else if (expand && !quoted && is_python_variable(out, budget, text, name))
            field = name;

        if (field.len) {
            rewrite_put(out, rest, STR("\" + str("));
            rewrite_copy(out, field);
            buf_text(&out->text, ") + \"");
            rest = str_skip(rest, field.len + (c == '{' ? 2 : 1));
        } else {
            put_literal_byte(out, rest);
            quoted ^= c == '\'';
            rest = str_skip(rest, doubled ? 2 : 1);
        }
    }
    rewrite_put(out, str_skip(text, text.len), STR("\""));
}

/* Writes `before`, an expression for `argument`, and `after`; all of it stands for `line`. */
static void put_call(Rewrite *out, Budget *budget, Str line, const char *before, Str argument,
                     const char *after)
{
    for (const char *c = before; *c; c++)
        rewrite_put(out, line, (Str){c, 1});
    put_expanded(out, budget, argument);
    for (const char *c = after; *c; c++)
        rewrite_put(out, str_skip(line, line.len), (Str){c, 1});
}

static void put_shell(Rewrite *out, Budget *budget, Str line, Str command, bool captured)
{
    if (captured)
        put_call(out, budget, line, "__import__(\"subprocess\").getoutput(", command,
                 ").splitlines()");
    else
        put_call(out, budget, line, "__import__(\"os\").system(", command, ")");
}

static Str unquoted(Str text)
{
    bool quoted =
        text.len >= 2 && strchr("'\"", text.ptr[0]) && text.ptr[text.len - 1] == text.ptr[0];
    return quoted ? str_slice(text, 1, text.len - 1) : text;
}

static void put_chdir(Rewrite *out, Budget *budget, Str line, Str folder)
{
    folder = unquoted(magic_skip_options(folder));
    put_call(out, budget, line, "__import__(\"os\").chdir(__import__(\"os\").path.expanduser(",
             folder, folder.len ? "))" : " \"~\"))");
}

/* `%env NAME=value` or `%env NAME value`. */
static bool put_setenv(Rewrite *out, Budget *budget, Str line, Str arguments)
{
    Str name = leading_name(arguments), value = str_skip(arguments, name.len);
    value = str_skip(value, count_leading(value, " ="));
    if (!name.len || !value.len)
        return false;
    put_call(out, budget, line, "__import__(\"os\").environ[", name, "] = ");
    put_expanded(out, budget, value);
    return true;
}

Str magic_rewrite(Rewrite *out, Budget *budget, Str line, bool captured)
{
    Str command = line;
    if (str_take(&command, STR("!!")) || str_take(&command, STR("!"))) {
        put_shell(out, budget, line, command, captured);
        return (Str){0};
    }
    str_take(&command, STR("%"));
    Str arguments = command, name = take_word(&arguments);
    arguments = skip_blanks(arguments);

    if (str_among(name, "time timeit prun debug") && magic_skip_options(arguments).len)
        return magic_skip_options(arguments);
    if (str_among(name, COMMAND_MAGICS)) {
        put_shell(out, budget, line, command, captured);
    } else if (str_among(name, "sx system !")) {
        put_shell(out, budget, line, arguments, captured);
    } else if (str_is(name, "sc")) { /* %sc variable=command */
        str_cut(&arguments, '=');
        put_shell(out, budget, line, arguments, captured);
    } else if (str_is(name, "alias")) { /* judged where it is defined */
        take_word(&arguments);
        put_shell(out, budget, line, arguments, captured);
    } else if (str_is(name, "run")) {
        bool module = str_starts(arguments, STR("-m "));
        put_call(out, budget, line, "__import__(\"os\").system(\"python \" + ",
                 module ? arguments : magic_skip_options(arguments), ")");
    } else if (str_among(name, "cd pushd")) {
        put_chdir(out, budget, line, arguments);
    } else if (!str_among(name, "env set_env") || !put_setenv(out, budget, line, arguments)) {
        rewrite_put(out, line, STR("get_ipython()")); /* some value, and no effect */
    }
    return (Str){0};
}
