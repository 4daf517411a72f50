/* What zsh reads differently within a word. */
#include "syntax/bash/lexer.h"

#include "value/text.h"

bool lex_sees_argument(ShLexer *lexer)
{
    return lex_is_zsh(lexer) && lex_peek(lexer) == '(' ? !lex_sees_empty_parentheses(lexer)
                                                       : lex_sees_word(lexer);
}

static bool take_numbers(ShLexer *lexer)
{
    size_t start = lexer->at;
    bool found = lex_is_zsh(lexer) && lex_take(lexer, "<");
    for (const char *sign = "->"; found && *sign; sign++) {
        lex_while(lexer, is_digit);
        found = lex_take(lexer, (const char[]){*sign, '\0'});
    }
    budget_spend_bytes(lexer->parse->budget, lexer->at - start);
    lexer->at = found ? lexer->at : start;
    return found;
}

bool lex_sees_zsh_numbers(ShLexer *lexer)
{
    ShLexer ahead = *lexer;
    return take_numbers(&ahead);
}

bool lex_zsh_piece(ShLexer *lexer, ShParts *parts)
{
    size_t start = lexer->at;
    if (take_numbers(lexer)) { /* like any group, it picks some names */
        parts_text(lexer, parts, STR("(|)"), false, start);
        return true;
    }
    return lex_is_zsh(lexer) && !parts->first && lex_take(lexer, "=(") &&
           lex_substitution(lexer, parts, SH_PROCESS_IN, start);
}

/* Takes the argument of a flag or a modifier, up to one of `ends`. */
static Str take_until(ShLexer *lexer, const char *ends)
{
    Str rest = str_skip(lexer->text, lexer->at), argument = str_take_until(&rest, ends);
    budget_spend_bytes(lexer->parse->budget, argument.len);
    lexer->at += argument.len;
    return argument;
}

static Str flag_argument(ShLexer *lexer)
{
    char open = str_at(lexer->text, lexer->at);
    char close = open == '(' ? ')' : is_one_of(open, "[{<") ? (char)(open + 2) : open;
    lexer->at += lexer->at < lexer->text.len;
    Str argument = take_until(lexer, (const char[]){close, '\0'});
    lexer->at += lexer->at < lexer->text.len;
    return argument;
}

static void flags_in_parentheses(ShLexer *lexer, ZshExtras *extras, Buf *flags, size_t start)
{
    for (int c; (c = lex_peek(lexer)) != ')';) {
        if (c == END_OF_TEXT) {
            lex_fail(lexer, start, "a `${(` is never closed");
            return;
        }
        buf_byte(flags, lexer->text.ptr[lexer->at++]);
        int open = lex_peek(lexer);
        Str argument = is_one_of(c, "sjlrgIZ_") ? flag_argument(lexer) : (Str){0};
        while (is_one_of(c, "lr") && open != END_OF_TEXT && lex_peek(lexer) == open)
            flag_argument(lexer);
        if (c == 's' || c == 'j')
            *(c == 's' ? &extras->separator : &extras->joiner) = argument;
    }
    lexer->at++;
}

/* The signs before a name, which `$=x` has as `${=x}` does. */
static void signs(ShLexer *lexer, ShParameter *parameter, Buf *flags, bool braced)
{
    for (int c; is_one_of(c = lex_peek(lexer), "=~^+#");) {
        size_t at = lexer->at++;
        int next = lex_peek(lexer);
        bool leads = is_word(next) || is_one_of(next, braced ? "@*$\"" : "@*") ||
                     (c != '#' && c != '+' && is_one_of(next, braced ? "=~^#+:" : "=~^#"));
        if (!leads) {
            lexer->at = at;
            return;
        }
        if (c == '#')
            parameter->prefix = '#';
        else
            buf_byte(flags, (char)c);
    }
}

/* Without braces, only letters that are modifiers belong to the parameter. */
static Str bare_modifiers(ShLexer *lexer, ShContext context)
{
    size_t start = lexer->at, end = start;
    while (lex_take(lexer, ":")) {
        while (is_one_of(lex_peek(lexer), "gwf"))
            lexer->at++;
        int c = lex_peek(lexer);
        if (!is_one_of(c, "aAcehlPqQrstu&"))
            break;
        lexer->at++;
        char ends[] = {str_at(lexer->text, lexer->at), '"', '\n', context == IN_WORD ? ' ' : 0, 0};
        for (int i = 0; c == 's' && i < 3 && ends[0] && lex_peek(lexer) == (unsigned char)ends[0];
             i++) {
            lexer->at++;
            if (i < 2)
                take_until(lexer, ends);
        }
        end = lexer->at;
    }
    lexer->at = end;
    return str_slice(lexer->text, start, end);
}

static void subscripts(ShLexer *lexer, ShParameter *parameter, ZshExtras *extras, size_t start)
{
    for (ShCheckpoint before; before = lex_checkpoint(lexer), lex_take(lexer, "[");) {
        const ShWord *subscript = lex_expression_word(lexer, IN_SUBSCRIPT, "]");
        if (!lex_take(lexer, "]")) {
            lex_rewind(lexer, before);
            return;
        }
        if (parameter->subscript) { /* `$a[1][2]` is `${${a[1]}[2]}` */
            ShParameter inner = {.name = parameter->name, .subscript = parameter->subscript};
            inner.zsh =
                arena_copy(lexer->arena, &(ZshExtras){.inner = extras->inner}, sizeof *extras);
            ShParts parts = {0};
            parts_add(lexer, &parts, SH_PARAMETER, false, start)->parameter =
                arena_copy(lexer->arena, &inner, sizeof inner);
            extras->inner = parts.first;
            parameter->name = STR("");
        }
        parameter->subscript = subscript;
    }
}

static void braced_rest(ShLexer *lexer, ShParameter *parameter, ZshExtras *extras,
                        ShContext context)
{
    size_t at = lexer->at;
    int next = lex_take(lexer, ":") ? lex_peek(lexer) : 0;
    lexer->at = at;
    if (is_alpha(next) || next == '&') {
        extras->modifiers = take_until(lexer, "}");
        parameter->op = STR("modify");
        return;
    }
    if (lex_take(lexer, ":#"))
        parameter->op = STR(":#");
    else if (is_one_of(next, ":|*^/") || is_one_of(lex_peek(lexer), "^,@"))
        parameter->op = STR("bad");
    lex_parameter_operation(lexer, parameter, context);
}

const ShParameter *lex_zsh_parameter(ShLexer *lexer, ShContext context, size_t start)
{
    size_t after_dollar = lexer->at;
    bool braced = lex_take(lexer, "{");
    ZshExtras *extras = NEW(lexer->arena, ZshExtras);
    ShParameter parameter = {.zsh = extras};
    Buf flags = {lexer->arena};
    if (braced && lex_take(lexer, "("))
        flags_in_parentheses(lexer, extras, &flags, start);
    signs(lexer, &parameter, &flags, braced);
    extras->flags = buf_str(&flags);
    ShParts inner = {0};
    if (braced && (lex_sees(lexer, "${") || lex_sees(lexer, "$(") || lex_sees(lexer, "\"")))
        lex_piece(lexer, &inner,
                  context_quotes(context) && lex_peek(lexer) == '$' ? context : IN_WORD);
    else
        parameter.name = lex_parameter_name(lexer, true);
    if (!braced && !parameter.name.len) {
        lexer->at = after_dollar;
        return NULL;
    }
    extras->inner = inner.first;
    if (braced || !is_digit(parameter.name.ptr[0]))
        subscripts(lexer, &parameter, extras, start);
    if (braced)
        braced_rest(lexer, &parameter, extras, context);
    else if ((extras->modifiers = bare_modifiers(lexer, context)).len)
        parameter.op = STR("modify");
    if (braced && !lex_take(lexer, "}"))
        lex_fail(lexer, start, "a `${` is never closed");
    if (text_has_any(extras->modifiers, "$`"))
        lex_gap(lexer, start, "a modifier holds an expansion");
    return arena_copy(lexer->arena, &parameter, sizeof parameter);
}
