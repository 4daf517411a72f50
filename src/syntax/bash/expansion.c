/* What follows `$` or a backtick: parameters, substitutions, arithmetic and `$'…'`. */
#include "syntax/bash/lexer.h"

#include "value/codec.h"

static const ShWord *keep_word(ShLexer *lexer, const ShParts *parts)
{
    ShWord word = parts_word(lexer, parts);
    return arena_copy(lexer->arena, &word, sizeof word);
}

const ShWord *lex_expression_word(ShLexer *lexer, ShContext context, const char *stops)
{
    ShParts parts = {lexer->at};
    /* Bash counts only the kind of bracket that it is looking for. */
    bool square = is_one_of(']', stops), braced = is_one_of('}', stops);
    size_t depth = 0, conditionals = 0;
    for (int c; (c = lex_peek(lexer)) != END_OF_TEXT; lex_piece(lexer, &parts, context)) {
        if (c == '}' && braced)
            break;
        if (c == '?')
            conditionals++;
        else if (c == ':' && conditionals > 0)
            conditionals--;
        else if (depth == 0 && is_one_of(c, stops))
            break;
        else if (c == (square ? '[' : '('))
            depth++;
        else if (c == (square ? ']' : ')') && depth > 0)
            depth--;
    }
    return keep_word(lexer, &parts);
}

/* Which makes zsh take `((` for two subshells. */
static bool has_stray_bracket(Str text)
{
    size_t open = 0, at = 0;
    for (; at < text.len && (open || text.ptr[at] != ']'); at++)
        open += (text.ptr[at] == '[') - (text.ptr[at] == ']');
    return at < text.len || open;
}

const ShWord *lex_arithmetic(ShLexer *lexer)
{
    ShCheckpoint before = lex_checkpoint(lexer);
    if (!lex_take(lexer, "(("))
        return NULL;
    const ShWord *expression = lex_expression_word(lexer, IN_ARITH, ")");
    if (lex_take(lexer, "))") &&
        !(lex_is_zsh(lexer) && has_stray_bracket(str_slice(lexer->text, before.at, lexer->at))))
        return expression;
    lex_rewind(lexer, before);
    return NULL;
}

/* `lead` is text that belongs to the operand if it comes first, although it is among the `stops`.
 */
static const ShWord *operand_until(ShLexer *lexer, ShContext context, const char *stops, char lead)
{
    ShParts parts = {lexer->at};
    if (lex_peek(lexer) == lead)
        lex_piece(lexer, &parts, context);
    for (int c; (c = lex_peek(lexer)) != END_OF_TEXT && !is_one_of(c, stops);) {
        bool may_substitute =
            context == IN_WORD && (lex_sees(lexer, "<(") || lex_sees(lexer, ">("));
        if (may_substitute && lex_bash_only(lexer))
            lex_process_substitution(lexer, &parts);
        else
            lex_piece(lexer, &parts, context);
    }
    return keep_word(lexer, &parts);
}

static bool is_special_parameter(int c)
{
    return is_one_of(c, "@*#?-$!");
}

Str lex_parameter_name(ShLexer *lexer, bool braced)
{
    int c = lex_peek(lexer);
    if (is_special_parameter(c) || (is_digit(c) && !braced)) {
        lexer->at++;
        return str_slice(lexer->text, lexer->at - 1, lexer->at);
    }
    return lex_while(lexer, is_digit(c) ? is_digit : is_word);
}

/* `#` and `!` are prefixes in ${#x} and ${!#}, but names in ${#} and ${#:-0}. */
static char parameter_prefix(ShLexer *lexer)
{
    int prefix = lex_peek(lexer);
    if (prefix != '#' && prefix != '!')
        return 0;
    size_t start = lexer->at++;
    int c = lex_peek(lexer);
    if (is_word(c) || (prefix == '!' && is_one_of(c, "#?@*")))
        return (char)prefix;
    if (is_special_parameter(c) && !lex_sees(lexer, "${")) {
        size_t name = lexer->at++;
        bool alone = lex_peek(lexer) == '}';
        lexer->at = name;
        if (alone)
            return (char)prefix;
    }
    lexer->at = start;
    return 0;
}

static Str parameter_operator(ShLexer *lexer, char prefix)
{
    static const char operators[][3] = {":-", ":=", ":+", ":?", "-",  "=",  "+",
                                        "?",  "##", "#",  "%%", "%",  "//", "/#",
                                        "/%", "/",  "^^", "^",  ",,", ",",  ":"};
    if (lex_peek(lexer) == '}')
        return (Str){0};
    for (size_t i = 0; i < COUNT_OF(operators); i++)
        if (lex_take(lexer, operators[i]))
            return str_of(operators[i]);
    if (prefix == '!' && (lex_sees(lexer, "*}") || lex_sees(lexer, "@}")))
        return lexer->text.ptr[lexer->at++] == '*' ? STR("*") : STR("@");
    if (lex_take(lexer, "@")) {
        Str letter = lex_while(lexer, is_alpha);
        if (letter.len == 1 && lex_peek(lexer) == '}')
            return str_concat(lexer->arena, STR("@"), letter);
    }
    return STR("bad");
}

/* In a default, bash leaves `$'…'` undecoded within a heredoc. Within "$(…)" it decodes it, and
 * then expands the result as if that had never been quoted. */
static const ShWord *default_operand(ShLexer *lexer, ShContext context)
{
    const ShParse *parse = lexer->parse;
    size_t start = lexer->at, decodings = parse->decodings;
    const ShWord *word =
        operand_until(lexer, context == IN_WORD ? IN_WORD : IN_QUOTED_DEFAULT, "}", 0);
    if (parse->decodings > decodings && !lexer->error &&
        (parse->heredocs || (parse->quotes && context == IN_WORD)))
        lex_gap(lexer, start, "`$'…'` does not quote text in this place");
    return word;
}

void lex_parameter_operation(ShLexer *lexer, ShParameter *parameter, ShContext context)
{
    Str op = parameter->op.len ? parameter->op : parameter_operator(lexer, parameter->prefix);
    parameter->op = op;
    if (op.len == 0 || is_one_of(op.ptr[0], "@*"))
        return;
    if (str_is(op, ":")) {
        parameter->first = lex_expression_word(lexer, IN_ARITH, ":}");
        if (lex_take(lexer, ":"))
            parameter->second = lex_expression_word(lexer, IN_ARITH, "}");
    } else if (op.ptr[0] == '/') {
        /* ${x///} deletes slashes */
        parameter->first = operand_until(lexer, IN_WORD, "/}", str_is(op, "//") ? '/' : 0);
        if (lex_take(lexer, "/"))
            parameter->second = operand_until(lexer, IN_WORD, "}", 0);
    } else if (is_one_of(op.ptr[op.len - 1], "-=+?")) {
        parameter->first = default_operand(lexer, context);
    } else {
        parameter->first = operand_until(lexer, IN_WORD, "}", 0);
    }
}

/* Reads what follows a `$` if that is a parameter; else NULL. */
static const ShParameter *bash_parameter(ShLexer *lexer, ShContext context, size_t start)
{
    if (!lex_take(lexer, "{")) {
        ShParameter bare = {.name = lex_parameter_name(lexer, false)};
        return bare.name.len ? arena_copy(lexer->arena, &bare, sizeof bare) : NULL;
    }
    ShParameter *parameter = NEW(lexer->arena, ShParameter);
    bool runs_commands = is_one_of(lex_peek(lexer), " \t\n|");
    parameter->prefix = parameter_prefix(lexer);
    if (!lex_sees(lexer, "${") && !lex_sees(lexer, "$(") && !lex_sees(lexer, "$'"))
        parameter->name = lex_parameter_name(lexer, true);
    if (parameter->name.len && lex_take(lexer, "[")) {
        parameter->subscript = lex_expression_word(lexer, IN_SUBSCRIPT, "]}");
        if (!lex_take(lexer, "]"))
            lex_fail(lexer, start, "a subscript is never closed");
    }
    parameter->op = parameter->name.len ? STR("") : STR("bad");
    lex_parameter_operation(lexer, parameter, context);
    if (!lex_take(lexer, "}"))
        lex_fail(lexer, start, "a `${` is never closed");
    else if (runs_commands)
        lex_gap(lexer, start,
                "`${ …}` is an error in some versions of bash, and a command in others");
    return parameter;
}

static void ansi_quotes(ShLexer *lexer, ShParts *parts, ShContext context, size_t start)
{
    size_t first = lexer->at + 1, end = first;
    while (end < lexer->text.len && lexer->text.ptr[end] != '\'')
        end += lexer->text.ptr[end] == '\\' ? 2 : 1;
    if (end >= lexer->text.len) {
        lex_fail(lexer, start, "a `$'` is never closed");
        return;
    }
    lexer->at = end + 1;
    lexer->parse->decodings++;
    Str written = str_slice(lexer->text, first, end);
    Str decoded =
        codec_unescape(lexer->arena, written, lex_is_zsh(lexer) ? ESCAPES_ZSH : ESCAPES_C);
    decoded = str_slice(decoded, 0, str_find_byte(decoded, '\0'));
    parts_text(lexer, parts, decoded, true, start);

    /* In the other contexts, bash goes on to expand what it decoded. */
    if (context != IN_WORD && context != IN_DELIMITER && text_has_any(decoded, "$`}\"'\\"))
        lex_gap(lexer, start, "bash expands this text again after decoding it");
}

void lex_dollar(ShLexer *lexer, ShParts *parts, ShContext context)
{
    budget_enter(lexer->parse->budget);
    bool quoted = context_quotes(context);
    bool quotes_are_text = context == IN_QUOTES || context == IN_HEREDOC ||
                           (context == IN_QUOTED_DEFAULT && lex_is_zsh(lexer));
    size_t start = lexer->at++;
    int c = lex_peek(lexer);
    const ShParameter *parameter =
        (lex_is_zsh(lexer) ? lex_zsh_parameter : bash_parameter)(lexer, context, start);
    const ShWord *expression = parameter ? NULL : lex_arithmetic(lexer);
    if (parameter) {
        parts_add(lexer, parts, SH_PARAMETER, quoted, start)->parameter = parameter;
    } else if (expression) {
        parts_add(lexer, parts, SH_ARITH, quoted, start)->word = expression;
    } else if (lex_take(lexer, "(")) {
        lex_substitution(lexer, parts, SH_COMMAND, start)->quoted = quoted;
    } else if (c == '[' && lex_bash_only(lexer)) {
        lexer->at++;
        expression = lex_expression_word(lexer, IN_ARITH, "]");
        if (!lex_take(lexer, "]"))
            lex_fail(lexer, start, "a `$[` is never closed");
        parts_add(lexer, parts, SH_ARITH, quoted, start)->word = expression;
    } else if (c == '\'' && !quotes_are_text && lex_bash_only(lexer)) {
        ansi_quotes(lexer, parts, context, start);
    } else if (c == '"' && !quotes_are_text && lex_bash_only(lexer) && !lex_is_zsh(lexer)) {
        if (context == IN_QUOTED_DEFAULT)
            lex_gap(lexer, start, "removing these quotes may make a new expansion");
        lex_double_quotes(lexer, parts, context);
    } else {
        parts_text(lexer, parts, str_slice(lexer->text, start, start + 1), quoted, start);
    }
    budget_leave(lexer->parse->budget);
}

/* Whether a backslash before `c` is dropped from the text between backticks. */
static bool backticks_unescape(ShLexer *lexer, ShContext context, char c)
{
    if (c == '"' && context != IN_WORD)
        return context == IN_QUOTES || !lex_bash_only(lexer);
    return is_one_of(c, "$`\\");
}

void lex_backticks(ShLexer *lexer, ShParts *parts, ShContext context)
{
    size_t start = lexer->at++;
    Buf code = {lexer->arena};
    OffsetMap map = {0};
    for (int c; (c = lex_peek(lexer)) != '`'; lexer->at++) {
        if (c == END_OF_TEXT) {
            lex_fail(lexer, start, "a backtick is never closed");
            return;
        }
        if (c == '\\' && backticks_unescape(lexer, context, str_at(lexer->text, lexer->at + 1)))
            lexer->at++;
        offsets_mark(lexer->arena, &map, code.len, lexer->at);
        buf_byte(&code, lexer->text.ptr[lexer->at]);
    }
    offsets_mark(lexer->arena, &map, code.len, lexer->at++);
    ShLexer inner = lex_inner(lexer, buf_str(&code), map);
    const ShNode *body = lex_program(&inner);
    parts_add(lexer, parts, SH_COMMAND, context_quotes(context), start)->body = body;
}

bool lex_process_substitution(ShLexer *lexer, ShParts *parts)
{
    size_t start = lexer->at;
    bool reads = lex_take(lexer, "<(");
    return (reads || lex_take(lexer, ">(")) &&
           lex_substitution(lexer, parts, reads ? SH_PROCESS_IN : SH_PROCESS_OUT, start);
}
