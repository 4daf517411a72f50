/* The grammar: literal words and globs, simple redirections, and `|`, `&&`, `||` and `;`. */
#include "safe/safe.h"

#include "safe/command.h"
#include "value/edit.h"

static char take_byte(Str *code)
{
    char c = str_at(*code, 0);
    *code = str_skip(*code, 1);
    return c;
}

static bool take_double_quoted(Str *code, Buf *text)
{
    for (char c; (c = take_byte(code));) {
        char next = str_at(*code, 0);
        if (c == '"')
            return true;
        if (c == '`' || (c == '$' && !is_one_of(next, "\"\\|)/ ")))
            return false;
        if (c == '\\' && is_one_of(next, "$`\"\\\n")) {
            c = take_byte(code);
            if (c == '\n')
                continue;
        }
        buf_byte(text, c);
    }
    return false;
}

/* False unless it is a literal word or a glob. */
static bool take_word(Proof *proof, Str *code, SafeWord *word)
{
    Buf text = {proof->arena};
    Str start = *code;
    bool is_quoted = false;
    *word = (SafeWord){0};
    if (str_take(code, STR("~/")))
        buf_format(&text, "%.*s/", STR_ARG(proof->analysis->place.home));
    else if (is_one_of(str_at(*code, 0), "~="))
        return false;
    for (char c; (c = str_at(*code, 0)) && !is_one_of(c, " \t\n;|&<>");) {
        *code = str_skip(*code, 1);
        if (c == '\'' && text_has(*code, '\''))
            buf_add(&text, str_cut(code, '\''));
        else if (c == '\\' && code->len && code->ptr[0] != '\n')
            buf_byte(&text, take_byte(code));
        else if (c == '~' && is_one_of(code->ptr[-2], "=:"))
            return false;
        else if (is_word(c) || is_one_of(c, "./:=,+@%^-~!#*?[]") || (unsigned char)c >= 0x80)
            buf_byte(&text, c);
        else if (c != '"' || !take_double_quoted(code, &text))
            return false;
        is_quoted |= is_one_of(c, "'\"\\");
        word->is_glob |= is_one_of(c, "*?[");
    }
    word->text = buf_str(&text);
    /* Which of a glob's characters were quoted is not kept. */
    return code->len < start.len && !(word->is_glob && (is_quoted || text_has(word->text, '[')));
}

/* Passes over spaces, continued lines and a comment. */
static void skip_blanks(Str *code)
{
    do
        *code = text_strip(*code, STR(" \t"), SIDE_LEFT);
    while (str_take(code, STR("\\\n")));
    if (str_at(*code, 0) == '#')
        *code = str_skip(*code, str_find_byte(*code, '\n'));
}

static bool take_any(Str *code, const char *choices)
{
    for (Str rest = str_of(choices); rest.len;)
        if (str_take(code, str_cut(&rest, ' ')))
            return true;
    return false;
}

static bool take_target(Proof *proof, Str *code, PathUse use)
{
    SafeWord word;
    skip_blanks(code);
    return take_word(proof, code, &word) && !word.is_glob && proof_path(proof, word, use);
}

static bool ends_word(Str code)
{
    return !code.len || is_one_of(code.ptr[0], " \t\n;|&");
}

/* Up to the operator that ends it. */
static bool take_command(Proof *proof, Str *code, bool has_input)
{
    SafeWords words = {0};
    for (skip_blanks(code); code->len && !is_one_of(code->ptr[0], "\n;|&"); skip_blanks(code)) {
        SafeWord word;
        bool taken;
        bool may_write = is_one_of(code->ptr[0], "12>");
        if (may_write && take_any(code, "2>&1 1>&2 >&2"))
            taken = ends_word(*code);
        else if (may_write && take_any(code, "2>> 2> 1>> 1> >> >"))
            taken = take_target(proof, code, USE_WRITE);
        else if (str_take(code, STR("<")))
            taken = has_input = take_target(proof, code, USE_FILE);
        else if ((taken = take_word(proof, code, &word) && !is_one_of(str_at(*code, 0), "<>")))
            PUSH(proof->arena, &words, word);
        if (!taken || (words.count == 1 && !proof_entry(proof, words.items[0].text)))
            return false;
    }
    return !words.count || proof_command(proof, words, has_input);
}

static Proof proof_from(Analysis *analysis, Str cwd)
{
    Proof proof = {analysis, analysis->arena};
    PUSH(proof.arena, &proof.folders, cwd);
    return proof;
}

bool safe_shell(Analysis *analysis, Str cwd, Str code)
{
    Proof proof = proof_from(analysis, cwd);
    for (size_t i = 0; i < code.len; i++)
        if (((unsigned char)code.ptr[i] < ' ' && !is_one_of(code.ptr[i], "\t\n")) ||
            is_mark(code.ptr[i]))
            return false;
    bool is_piped = false;
    while (!str_starts(code, STR("#!")) && take_command(&proof, &code, is_piped)) {
        if (!code.len)
            return true;
        is_piped = code.ptr[0] == '|' && str_at(code, 1) != '|';
        if (!take_any(&code, "&& || | ; \n"))
            break;
    }
    return false;
}

bool safe_command(Analysis *analysis, Str cwd, StrVec argv)
{
    Proof proof = proof_from(analysis, cwd);
    SafeWords words = {0};
    for (size_t i = 0; i < argv.count; i++)
        PUSH(proof.arena, &words, (SafeWord){text_from_bytes(proof.arena, argv.items[i])});
    return words.count && proof_command(&proof, words, false);
}

bool safe_path(Analysis *analysis, Str cwd, Str path, bool contents, bool recursive)
{
    Proof proof = proof_from(analysis, cwd);
    path = path_expand_user(proof.arena, analysis->place.home, text_from_bytes(proof.arena, path));
    /* A tool may give a glob any meaning. */
    return text_is_known(text_from_pattern(proof.arena, path)) &&
           proof_path(&proof, (SafeWord){path},
                      !contents   ? USE_NAME
                      : recursive ? USE_TREE
                                  : USE_FILE);
}
