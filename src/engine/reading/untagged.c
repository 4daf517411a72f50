/* A fence that does not say what it holds may be code in any of several languages, or prose, or a
 * program's output. Each reading is judged as far as it would run. */
#include "engine/reading/reading.h"
#include "extract/rewrite.h"
#include "extract/tables.h"

/* A statement is tried with this many of the unindented lines after it, as a string has. */
enum { MOST_TRIES = 12 };

static bool has_lower_case(Str word)
{
    for (size_t i = 0; i < word.len; i++)
        if (word.ptr[i] != to_upper(word.ptr[i]))
            return true;
    return false;
}

/* `error:`, `[12:00:01]`, `Step`: nothing runs under that name. */
static bool is_log_word(Str word)
{
    return (word.len > 1 && str_ends(word, STR(":"))) || str_among(word, words_log_words) ||
           (word.len > 2 && word.ptr[0] == '[') ||
           (is_digit(str_at(word, 0)) && !has_lower_case(word));
}

/* `<p>`, `<input`, `</div>`, `/>` */
static bool is_markup(Str word)
{
    bool opens = str_take(&word, STR("<")) && !text_has(word, '.');
    bool closes = str_take(&word, STR("/")) && str_ends(word, STR(">"));
    return (opens && is_alpha(str_at(word, 0)) && (closes || !text_has(word, '/'))) ||
           (closes && word.len == 1);
}

static bool is_prose(Check *check, Str line)
{
    Str rest = line, word = take_word(&rest);
    if (is_markup(word) || str_among(word, "// |"))
        return true;
    if (!word.len || text_has(word, '=') || strchr("$\"'({./~\\!<>|&;:", word.ptr[0]) ||
        str_among(word, "[ [[") || policy_model(check->session->policy, MODEL_COMMAND, word))
        return false;
    bool is_lower = word.ptr[0] >= 'a' && word.ptr[0] <= 'z';
    return !is_lower || is_log_word(word) || str_contains(rest, STR(" -> "));
}

bool untagged_is_prose(Check *check, Site site)
{
    while (site.source->parent.source)
        site = site.source->parent;
    Str text = site.source->text;
    text = str_skip(text, str_find_last_byte(str_slice(text, 0, site.span.start), '\n') + 1);
    budget_spend_bytes(check->analysis->budget, str_slice(text, 0, str_find_byte(text, '\n')).len);
    return is_prose(check, take_line(&text));
}

static bool has_odd_count(Str text, char c)
{
    bool odd = false;
    for (size_t i = 0; i < text.len; i++)
        odd ^= text.ptr[i] == c;
    return odd;
}

/* In a sentence, backticks quote and an arrow points; in a log, `&&` is part of what was logged. */
static Str without_punctuation(Check *check, Str text)
{
    char *copy = arena_copy(check->arena, text.ptr, text.len);
    for (Str rest = text; rest.len;) {
        Str line = take_line(&rest), words = line, first = take_word(&words);
        /* From here on, a line may be part of an earlier one's command. */
        if (has_odd_count(line, '"') || has_odd_count(line, '\'') || str_contains(line, STR("<<")))
            break;
        bool prose = is_prose(check, line), is_log = prose && is_log_word(first);
        bool opened = false;
        bool quotes = take_word(&words).len && !text_has(first, '`') && !has_odd_count(line, '`');
        for (size_t i = 1; prose && i < line.len; i++) {
            char c = line.ptr[i];
            opened = c == '<' || (opened && !is_space(c)); /* a placeholder, as `<name>` */
            if ((c == '`' && quotes) || (c == '&' && is_log) ||
                (c == '>' && (is_markup(first) || strchr("-=/", line.ptr[i - 1]) || opened)))
                copy[offset_in(text, line) + i] = '_';
        }
        while (str_ends(line, STR("\\\n")) && !is_log)
            line = take_line(&rest);
    }
    return (Str){copy, text.len};
}

/* Moves past a line and the indented ones after it. */
static size_t next_statement(Str text, size_t at)
{
    Str rest = str_skip(text, at);
    do
        take_line(&rest);
    while (rest.len && (is_space(rest.ptr[0]) || strchr(")]}#", rest.ptr[0]) ||
                        str_among(leading_name(rest), "else elif except finally catch")));
    return text.len - rest.len;
}

/* The statements before the first that does not parse, which a console would have run. */
static size_t parsing_extent(Check *check, Language language, Str text)
{
    if (language_is_shell(language))
        return reading_shell_extent(check, text);
    /* A parser is slowest on prose, and no statement starts as `The file` does. */
    Str first = leading_name(text), second = leading_name(str_skip(text, first.len + 1));
    if (first.len && first.ptr[0] != to_lower(first.ptr[0]) && str_at(text, first.len) == ' ' &&
        second.len && !str_among(second, "if in is not and or"))
        return 0;
    if (reading_is_valid(check, language, text))
        return text.len;
    size_t good = 0;
    for (size_t end = 0, tries = 0; end < text.len && tries < MOST_TRIES; tries++) {
        end = next_statement(text, end);
        Str statements = str_slice(text, good, end);
        if (statements.len < text.len && reading_is_valid(check, language, statements)) {
            good = end;
            tries = 0;
        } else if (statements.ptr[0] != '@' && !str_contains(statements, STR("\"\"\"")) &&
                   !str_contains(statements, STR("'''")) && !text_has(statements, '(')) {
            break;
        }
    }
    return good;
}

static bool has_escapes(Str text)
{
    while (text.len) {
        Str line = skip_blanks(take_line(&text));
        if (count_leading(line, "!%") && is_alpha(str_at(line, count_leading(line, "!%"))))
            return true;
    }
    return false;
}

void untagged_analyse(Check *check, Block block)
{
    Str code = block.code;
    bool parsed = false;
    for (Str names = str_of(words_guessed_languages); names.len;) {
        Block reading = block;
        reading.language = language_from_name(str_cut(&names, ' '));
        if (!language_may_be(reading.language, code))
            continue;
        bool is_shell = language_is_shell(reading.language);
        reading.code = is_shell ? without_punctuation(check, code) : code;
        reading.code.len = parsing_extent(check, reading.language, reading.code);
        bool whole = reading.code.len == code.len;
        /* AutoGen takes these for sh. */
        bool is_run = str_starts(code, STR("python")) || str_starts(code, STR("pip"));
        Keep keep = block.tentative || parsed       ? KEEP_DEFINITE
                    : is_shell && (whole || is_run) ? KEEP_COMMAND_LINES
                    : whole                         ? KEEP_ALL
                                                    : KEEP_DEFINITE;
        if (reading.code.len)
            reading_interpret(check, &reading, NULL, keep);
        parsed |= whole;
    }
    check->report->blocks += parsed && !block.tentative;
    if (!block.in_cell && has_escapes(code)) {
        block.language = LANG_IPYTHON;
        block.tentative = true;
        input_analyse_block(check, &block);
    }
}
