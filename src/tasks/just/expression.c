#include "tasks/just/expression.h"

#include "value/codec.h"
#include "value/edit.h"

bool just_take(Str *text, const char *token)
{
    *text = text_strip(*text, STR(" \t"), SIDE_LEFT);
    return str_take(text, str_of(token));
}

Str just_take_name(Str *text)
{
    just_take(text, "");
    size_t length = 0;
    while (is_word(str_at(*text, length)) || (length && str_at(*text, length) == '-'))
        length++;
    Str name = str_slice(*text, 0, length);
    *text = str_skip(*text, length);
    return name;
}

/* Within brackets, an expression may span lines. */
static bool take_across_lines(Str *text, const char *token)
{
    *text = text_strip(*text, WHITE_SPACE, SIDE_LEFT);
    return just_take(text, token);
}

Str just_variable(JustScope *scope, Str name)
{
    JustVariable *variable = task_get(scope->parameters, name);
    variable = variable ? variable : task_get(scope->globals, name);
    if (!variable || scope->skipping)
        return TASK_UNKNOWN;
    if (!variable->is_evaluated) {
        JustScope global = {scope->host, scope->file, scope->folder, scope->globals,
                            .place = variable->place};
        Str expression = variable->text;
        *variable = (JustVariable){TASK_UNKNOWN, true};
        variable->text = just_expression(&global, &expression);
    }
    return variable->text;
}

static Str quoted(JustScope *scope, Str *text)
{
    char quote = text->ptr[0];
    Str fence = str_slice(*text, 0, str_at(*text, 1) == quote && str_at(*text, 2) == quote ? 3 : 1);
    Str rest = str_skip(*text, fence.len);
    size_t end = 0;
    while (end < rest.len && !str_starts(str_skip(rest, end), fence))
        end += quote == '"' && rest.ptr[end] == '\\' ? 2 : 1;
    Str body = str_slice(rest, 0, end);
    *text = str_skip(rest, end + fence.len);
    if (quote == '`')
        return scope->skipping ? TASK_UNKNOWN
                               : task_capture(scope->host, scope->place, scope->folder, body);
    return quote == '"' ? codec_unescape(scope->host->arena, body, ESCAPES_C) : body;
}

static Str apply_function(JustScope *scope, Str name, StrVec args)
{
    TaskHost *host = scope->host;
    Arena *arena = host->arena;
    Str first = args.count ? args.items[0] : (Str){0};
    if (str_among(name, "env env_var env_var_or_default"))
        return task_variable(host, first,
                             args.count > 1 ? args.items[1] : text_of_mark(HOLE_ENVIRONMENT));
    if (str_among(name, "home_directory home_dir"))
        return host->home;
    if (str_among(name, "justfile_directory justfile_dir source_directory source_dir"))
        return path_parent(scope->file->path);
    if (str_starts(name, STR("invocation_dir")))
        return host->cwd;
    if (str_among(name, "absolute_path canonicalize"))
        return path_resolve(arena, scope->folder, first);
    if (str_among(name, "parent_directory parent_dir"))
        return path_parent(first);
    if (str_is(name, "quote"))
        return codec_shell_quote(arena, first);
    if (str_among(name, "clean trim"))
        return str_trim(first);
    if (str_is(name, "just_executable"))
        return STR("just");
    if (str_is(name, "shell") && !scope->skipping)
        return task_capture(host, scope->place, scope->folder, first);
    if (str_is(name, "replace") && args.count == 3 && args.items[1].len)
        return text_replace(arena, first, args.items[1], args.items[2], UNLIMITED);
    if (!str_is(name, "join"))
        return TASK_UNKNOWN;
    for (size_t i = 1; i < args.count; i++)
        first = path_join(arena, first, args.items[i]);
    return first;
}

static Str call_function(JustScope *scope, Str name, Str *text)
{
    StrVec args = {0};
    while (text->len && !take_across_lines(text, ")")) {
        PUSH(scope->host->arena, &args, just_expression(scope, text));
        take_across_lines(text, ",");
    }
    return apply_function(scope, name, args);
}

static Str arm(JustScope *scope, Str *text, bool taken)
{
    bool skipping = scope->skipping;
    scope->skipping |= !taken;
    bool braced = take_across_lines(text, "{");
    take_across_lines(text, "");
    Str result = just_expression(scope, text);
    if (braced)
        take_across_lines(text, "}");
    scope->skipping = skipping;
    return result;
}

static Str conditional(JustScope *scope, Str *text)
{
    Str a = just_expression(scope, text);
    just_take(text, "");
    Str comparison = str_slice(*text, 0, 2);
    *text = str_skip(*text, 2);
    Str b = just_expression(scope, text);
    bool known = text_is_known(a) && text_is_known(b) && str_among(comparison, "== !=");
    bool holds = str_equal(a, b) == str_is(comparison, "==");
    Str then = arm(scope, text, !known || holds);
    take_across_lines(text, "else");
    Str otherwise = arm(scope, text, !known || !holds);
    return !known ? TASK_UNKNOWN : holds ? then : otherwise;
}

static Str operand(JustScope *scope, Str *text)
{
    if (just_take(text, "(")) {
        take_across_lines(text, "");
        Str result = just_expression(scope, text);
        take_across_lines(text, ")");
        return result;
    }
    Str name = just_take_name(text);
    if (str_at(*text, 0) && strchr("'\"`", text->ptr[0])) {
        Str string = quoted(scope, text);
        return str_is(name, "x") ? path_expand_user(scope->host->arena, scope->host->home, string)
                                 : string;
    }
    if (!name.len) {
        *text = str_skip(*text, 1);
        return TASK_UNKNOWN;
    }
    if (str_is(name, "if"))
        return conditional(scope, text);
    return str_take(text, STR("(")) ? call_function(scope, name, text) : just_variable(scope, name);
}

Str just_operand(JustScope *scope, Str *text)
{
    budget_enter(scope->host->budget);
    Str result = operand(scope, text);
    budget_spend_bytes(scope->host->budget, result.len);
    budget_leave(scope->host->budget);
    return result;
}

Str just_expression(JustScope *scope, Str *text)
{
    Buf out = {scope->host->arena};
    for (bool first = true;; first = false) {
        if (just_take(text, "/"))
            buf_byte(&out, '/');
        else if (!first && !just_take(text, "+"))
            return buf_str(&out);
        buf_add(&out, just_operand(scope, text));
    }
}

Str just_interpolate(JustScope *scope, Str line)
{
    Buf out = {scope->host->arena};
    for (size_t at; (at = str_find(line, STR("{{"))) != NOT_FOUND;) {
        buf_add(&out, str_slice(line, 0, at));
        line = str_skip(line, at + 2);
        if (str_take(&line, STR("{{"))) {
            buf_text(&out, "{{");
            continue;
        }
        Str value = just_expression(scope, &line);
        size_t end = str_find(line, STR("}}"));
        buf_add(&out, str_trim(str_slice(line, 0, end)).len ? TASK_UNKNOWN : value);
        line = end == NOT_FOUND ? (Str){0} : str_skip(line, end + 2);
    }
    buf_add(&out, line);
    return buf_str(&out);
}
