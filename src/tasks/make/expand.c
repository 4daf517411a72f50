/* Variables, and the references to them. */
#include "tasks/make/make.h"

size_t make_find(Str text, const char *marks)
{
    size_t depth = 0;
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        if (!depth && c && strchr(marks, c))
            return i;
        if (c == '(' || c == '{')
            depth++;
        else if ((c == ')' || c == '}') && depth)
            depth--;
    }
    return NOT_FOUND;
}

void make_set(Make *make, Str name, Str text)
{
    task_put(make->arena, &make->variables, name,
             arena_copy(make->arena, &(MakeVariable){text}, sizeof(MakeVariable)));
}

static bool look_up(Make *make, Str name, Str *text)
{
    const MakeVariable *variable = task_get(make->variables, name);
    if (variable)
        *text = variable->is_recursive ? make_expand(make, variable->text) : variable->text;
    else if (!text_is_known(name))
        *text = TASK_UNKNOWN;
    else
        return make->host->variable(make->host, name, text);
    return true;
}

Str make_value(Make *make, Str name)
{
    Str text;
    return look_up(make, name, &text) ? text : (Str){0};
}

bool make_equal(Make *make, Str a, Str b)
{
    if (text_is_known(a) && text_is_known(b))
        return str_equal(a, b);
    make->guessed = true;
    return make->guess;
}

/* `before_slash` says that the text goes on as a path. */
static Str expand_reference(Make *make, Str inside, bool before_slash)
{
    Str result;
    size_t space = make_find(inside, " \t");
    if (space != NOT_FOUND &&
        make_call(make, str_slice(inside, 0, space), str_skip(inside, space + 1), &result))
        return result;
    Str name = make_expand(make, inside), replacement = name, variable = str_cut(&replacement, ':');
    if (text_has(replacement, '=')) {
        Str pattern = str_cut(&replacement, '=');
        Str stem = text_has(pattern, '%') ? (Str){0} : STR("%");
        return make_substitute(make->arena, str_concat(make->arena, stem, pattern),
                               str_concat(make->arena, stem, replacement),
                               make_value(make, variable));
    }
    if (look_up(make, name, &result))
        return result;
    /* An undefined flag or prefix is meant to be empty. The root of a path is meant to come from
     * the environment, and is then as doubtful as it would be in a script. */
    return before_slash ? text_of_mark(HOLE_ENVIRONMENT) : (Str){0};
}

Str make_expand(Make *make, Str text)
{
    Budget *budget = make->host->budget;
    budget_spend_bytes(budget, text.len);
    if (!text_has(text, '$'))
        return text;
    budget_enter(budget);
    Buf out = {make->arena};
    for (buf_add(&out, str_cut(&text, '$')); text.len; buf_add(&out, str_cut(&text, '$'))) {
        char opener = text.ptr[0];
        Str inside = str_slice(text, 0, 1);
        text = str_skip(text, 1);
        if (opener == '(' || opener == '{') {
            inside = str_slice(text, 0, make_find(text, opener == '(' ? ")" : "}"));
            text = str_skip(text, inside.len + 1);
        }
        Str part = opener == '$' ? inside : expand_reference(make, inside, str_at(text, 0) == '/');
        budget_spend_bytes(budget, part.len);
        buf_add(&out, part);
    }
    budget_leave(budget);
    return buf_str(&out);
}
