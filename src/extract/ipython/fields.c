#include "extract/ipython/magic.h"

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
static bool all_expand(const Rewrite *out, Budget *budget, Str command)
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

/* Even where a later field fails, those before it have been evaluated. */
void fields_add_doubtful(NotebookCell *cell, Str text)
{
    for (size_t at; (at = str_find_byte(text, '{')) != NOT_FOUND;) {
        text = str_skip(text, at + 1);
        size_t end = 0;
        for (int depth = 1;
             end < text.len && (depth += (text.ptr[end] == '{') - (text.ptr[end] == '}'));)
            end++;
        Str field = str_slice(text, 0, end);
        budget_spend_bytes(cell->budget, end);
        if (end == text.len || str_find_byte(field, '(') == NOT_FOUND)
            continue;
        /* What follows the last call is a conversion or a format, if not more of the expression. */
        Str calls = str_trim(str_slice(field, 0, str_find_last_byte(field, ')') + 1));
        cell_add(cell, LANG_PYTHON, str_trim(field))->tentative = true;
        if (calls.len < str_trim(field).len)
            cell_add(cell, LANG_PYTHON, calls)->tentative = true;
    }
}

void fields_expand(NotebookCell *cell, Str text)
{
    Rewrite *out = &cell->out;
    Budget *budget = cell->budget;
    bool expand = all_expand(out, budget, text), quoted = false;
    if (!expand)
        fields_add_doubtful(cell, text);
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
